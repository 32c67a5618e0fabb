package dev.assay.engine.ledger;

import dev.assay.engine.sql.Column;
import java.util.List;
import java.util.Map;

/**
 * A target after its latest commit.
 *
 * @param head the hash of that commit's entry
 * @param epoch changes whenever rows that were stored before come again as new ones, as in a
 *     rebuild
 * @param files of the target, its quarantine and its malformed records
 * @param masked the columns whose stored values are masked
 */
public record State(
    int format,
    long commit,
    String head,
    String epoch,
    Map<String, StoredFile> files,
    List<Column> columns,
    List<String> masked,
    Progress progress)
    implements Json.Versioned {
  static final State NONE =
      new State(Json.FORMAT, 0, "", "", Map.of(), List.of(), List.of(), Progress.NONE);

  /** Of a target that is gone: only its chain and its files stay on record. */
  State emptied() {
    return new State(format, commit, head, "", files, List.of(), List.of(), Progress.NONE);
  }

  State with(Progress other) {
    return new State(format, commit, head, epoch, files, columns, masked, other);
  }
}
