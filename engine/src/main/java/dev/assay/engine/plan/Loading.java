package dev.assay.engine.plan;

import dev.assay.engine.core.Span;
import dev.assay.engine.yaml.Scalar;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How much of its source a stage reads, and what then becomes of the files.
 *
 * @param cursor {@code watermark_field}
 * @param bounds the cursor's values that are read at all
 * @param needsFiles whether a source without files is an error even when all was loaded before
 */
public record Loading(
    boolean incremental,
    @Nullable Scalar cursor,
    Duration lookback,
    Window bounds,
    boolean needsFiles,
    @Nullable Cleanup cleanup) {
  public static final Loading FULL =
      new Loading(false, null, Duration.ZERO, Window.OPEN, false, null);

  /**
   * Takes loaded files out of the source.
   *
   * @param archive where they go; null deletes them
   * @param blocking whether the run fails where that does
   */
  public record Cleanup(@Nullable Path archive, boolean blocking, Span span) {}
}
