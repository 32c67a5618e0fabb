package dev.assay.engine.storage;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A Delta table as of one commit.
 *
 * @param files oldest first
 * @param unwritable the table's features that Assay cannot keep up, by name
 * @param appendOnly what forbids taking files out of the table, if anything does
 * @param checkpointInterval how many commits lie between two checkpoints
 */
public record DeltaVersion(
    long number,
    Schema schema,
    List<DataFile> files,
    List<String> unwritable,
    @Nullable String appendOnly,
    int checkpointInterval) {
  /**
   * How a table's files are read.
   *
   * @param key changes with anything else in here
   * @param partitionBy the columns whose values stand in the log, and not in the files
   */
  public record Schema(
      DeltaTable table, String key, List<Attribute> columns, List<String> partitionBy) {
    /** The columns, in lower case, whose values are masked. */
    public List<String> masked() {
      return columns.stream()
          .filter(Attribute::masked)
          .map(column -> column.name.toLowerCase(Locale.ROOT))
          .toList();
    }

    public Optional<Attribute> find(String name) {
      return columns.stream().filter(column -> column.name.equalsIgnoreCase(name)).findFirst();
    }
  }

  /**
   * A column. Types are DuckDB's.
   *
   * @param storedName its name in the files, as is {@code storedType}
   * @param value SQL for it, in which the n-th column as it is stored is called {@code c<n>}
   * @param required whether the table forbids null
   */
  public record Attribute(
      String name,
      String storedName,
      String storedType,
      String value,
      boolean required,
      boolean masked) {}

  /**
   * A Parquet file of the table.
   *
   * @param modified in milliseconds
   * @param partition by column; a null has no entry
   * @param rows deleted ones included; negative where the log does not tell
   * @param vector its deletion vector, as {@link Lake#deleted} takes it
   */
  public record DataFile(
      Path path,
      long size,
      long modified,
      Map<String, String> partition,
      long rows,
      @Nullable String vector) {}
}
