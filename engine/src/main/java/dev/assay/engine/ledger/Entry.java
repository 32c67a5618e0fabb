package dev.assay.engine.ledger;

import dev.assay.engine.sql.Column;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one run did in one stage.
 *
 * @param mode run, rebuild, window or reprocess
 * @param status ok, failed, error or cancelled
 * @param contractFile its path from the run log's folder, as is {@code target}
 * @param contract its text
 * @param failures the number of rows that failed each rule
 * @param commit null where nothing was stored
 */
public record Entry(
    int format,
    String runId,
    String stage,
    String mode,
    String status,
    String message,
    String started,
    String finished,
    String contractFile,
    String contract,
    String target,
    Map<String, Long> counts,
    Map<String, Long> failures,
    @Nullable Commit commit)
    implements Json.Versioned {

  /** A file's content, by its path from the target's folder. */
  public record Hashed(String path, long size, String sha256) {}

  /**
   * What was stored.
   *
   * @param previous the hash of the target's entry before this one
   * @param altered files whose rows were carried over though they were not as they had been written
   * @param replaced whether none of the earlier rows was kept
   * @param columns the target's, afterwards
   */
  public record Commit(
      long number,
      String previous,
      List<Hashed> inputs,
      List<Hashed> outputs,
      List<String> removed,
      List<String> altered,
      boolean replaced,
      List<Column> columns,
      List<String> schemaChanges) {}

  public long count(String name) {
    return counts.getOrDefault(name, 0L);
  }

  public List<String> schemaChanges() {
    return commit == null ? List.of() : commit.schemaChanges();
  }

  public Entry with(Commit stored) {
    return new Entry(
        format,
        runId,
        stage,
        mode,
        status,
        message,
        started,
        finished,
        contractFile,
        contract,
        target,
        counts,
        failures,
        stored);
  }
}
