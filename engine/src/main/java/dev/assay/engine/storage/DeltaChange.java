package dev.assay.engine.storage;

import dev.assay.engine.sql.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a commit does to a Delta table.
 *
 * @param columns the table's afterwards, in types that are {@link Lake#storable}
 * @param masked the names of those whose values are masked
 */
public record DeltaChange(
    List<Column> columns,
    Set<String> masked,
    List<String> partitionBy,
    List<Added> added,
    Set<Path> removed) {
  /** A new file, with what readers need in order to skip it. */
  public record Added(DeltaVersion.DataFile file, List<Statistics> statistics) {}

  /** A column of a file. The bounds are null where they are not known. */
  public record Statistics(
      String column, long nulls, @Nullable String least, @Nullable String greatest) {}
}
