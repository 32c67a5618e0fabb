package dev.assay.engine.ledger;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What of its source a target has loaded. Paths are as {@link Ledger#nameOf} gives them.
 *
 * @param files plain files
 * @param tables targets of other stages, which are followed by their commits and not by their files
 */
public record Progress(
    Map<String, Loaded> files, Map<String, Followed> tables, @Nullable Mark mark) {
  public static final Progress NONE = new Progress(Map.of(), Map.of(), null);

  /** While {@code stamp} stays, the file need not be hashed again. */
  public record Loaded(long size, String stamp, String sha256) {}

  /** {@code commits} holds the latest one that was read from each of the table's folders. */
  public record Followed(String epoch, Map<String, Long> commits) {}

  /**
   * A watermark.
   *
   * @param type what the cursor is compared as; null until it has had a value
   * @param bounds those under which the files were last read
   * @param settled stretches of the cursor that are done with, as their ends by their starts. An
   *     empty start is open.
   */
  public record Mark(
      String field, @Nullable String type, String bounds, Map<String, String> settled) {}

  public boolean hasLoaded() {
    return !files.isEmpty() || !tables.isEmpty() || mark != null;
  }

  public Progress with(@Nullable Mark other) {
    return new Progress(files, tables, other);
  }
}
