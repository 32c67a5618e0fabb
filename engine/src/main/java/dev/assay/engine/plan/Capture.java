package dev.assay.engine.plan;

import dev.assay.engine.yaml.Scalar;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a merge applies change events.
 *
 * @param operation the column that tells a delete from other events
 * @param order the column by which the latest event of a key wins
 * @param softDelete null where a deleted row is removed
 */
public record Capture(
    @Nullable Scalar operation,
    List<String> deletes,
    @Nullable Scalar order,
    @Nullable SoftDelete softDelete) {
  /** The columns that mark a deleted row. */
  public record SoftDelete(
      String column, String value, @Nullable String timeColumn, @Nullable String reasonColumn) {}

  /** The columns that the strategy fills. */
  public List<String> columns() {
    return softDelete == null
        ? List.of()
        : Stream.of(softDelete.column, softDelete.timeColumn, softDelete.reasonColumn)
            .flatMap(Stream::ofNullable)
            .toList();
  }
}
