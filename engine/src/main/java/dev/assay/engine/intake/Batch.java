package dev.assay.engine.intake;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Job;
import dev.assay.engine.sql.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/**
 * The records of some files, ready to be selected.
 *
 * @param select a query that gives exactly {@code rows} rows in the files' order, with the columns
 *     named {@code v0}, {@code v1} and so on, and "file", an INTEGER that indexes {@code files}. It
 *     must be checked against {@code rows} by whoever runs it.
 * @param numbered the same with each row's number as "place", where the files can be read by column
 *     and give that number for free
 * @param isColumnar whether one column can be read without the others
 * @param origins the place of the n-th row, counted from 0
 * @param malformedSelect a query for the {@code malformed} records: file, line, text and reason
 * @param notes what the user should know, such as lines that were skipped
 * @param parts those of the files that are read as a Delta table
 */
public record Batch(
    List<Path> files,
    List<Column> columns,
    long rows,
    String select,
    Optional<String> numbered,
    boolean isColumnar,
    LongFunction<Origin> origins,
    long malformed,
    String malformedSelect,
    List<Detection> detections,
    List<Diagnostic> notes,
    List<SourceFile> parts) {

  /** When each file was last written, in milliseconds. A Delta table's log has the last word. */
  public LongStream changed() {
    return parts.isEmpty()
        ? files.stream().mapToLong(file -> file.toFile().lastModified())
        : parts.stream().mapToLong(file -> file.modified().toEpochMilli());
  }

  /**
   * Call it before running a query: a table in a bucket is fetched only once its rows are needed.
   */
  public Batch fetched(Job job) {
    SourceFile.fetch(parts.stream().filter(file -> file.size() > 0).toList(), job);
    return this;
  }
}
