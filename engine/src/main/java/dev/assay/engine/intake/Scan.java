package dev.assay.engine.intake;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.sql.Sql;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One part of a batch's query.
 *
 * @param from a table function call
 * @param file SQL for the index of a row's file
 * @param values SQL for those of the batch's columns that this part has
 * @param row SQL for a row's number within this part, where the reader knows it
 * @param isColumnar whether one column can be read without the others
 */
public record Scan(
    String from,
    String file,
    Map<Integer, Value> values,
    Optional<String> row,
    boolean isColumnar) {
  static Scan csv(
      List<Path> files, String settings, long buffer, String file, Map<Integer, Value> values) {
    // With a lower limit on lines, DuckDB cuts a buffer into pieces, and fails on a last one that
    // is shorter than a line.
    return new Scan(
        "read_csv(%s, %s, buffer_size = %3$d, max_line_size = %3$d)"
            .formatted(Sql.files(files), settings, buffer),
        file,
        values,
        Optional.empty(),
        false);
  }

  static Scan parquet(String from, String file, Map<Integer, Value> values, Optional<String> row) {
    return new Scan(from, file, values, row, true);
  }

  public record Value(String sql, String type) {}

  /** Leaves DuckDB nothing to guess. The fields are named c0, c1 and so on. */
  static String csvSettings(String own, int width) {
    String fields =
        IntStream.range(0, width).mapToObj(i -> "c" + i + ": 'VARCHAR'").collect(joining(", "));
    return own
        + ", auto_detect = false, comment = '', strict_mode = true, compression = 'none',"
        + " hive_partitioning = false, columns = {"
        + fields
        + "}";
  }

  /**
   * The size of a buffer that holds just under one row group. DuckDB writes such a batch as it is.
   * Others it copies once more, and longer ones pile up in memory until the file is read.
   */
  static long bufferFor(long bytes, long rows) {
    return Math.clamp((long) (121_000.0 * bytes / Math.max(1, rows)), 4_000_000, 40_000_000);
  }
}
