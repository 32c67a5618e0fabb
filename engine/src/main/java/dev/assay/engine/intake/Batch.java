package dev.assay.engine.intake;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.sql.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;

/**
 * The records of some files, ready to be selected.
 *
 * @param select a query that gives exactly {@code rows} rows in the files' order, with the columns
 *     named {@code v0}, {@code v1} and so on, and "file", an INTEGER that indexes {@code files}. It
 *     must be checked against {@code rows} by whoever runs it.
 * @param numbered the same with each row's number as "place", where the files can be read by column
 *     and give that number for free
 * @param origins the place of the n-th row, counted from 0
 * @param malformedSelect a query for the {@code malformed} records: file, line, text and reason
 * @param notes what the user should know, such as lines that were skipped
 */
public record Batch(
    List<Path> files,
    List<Column> columns,
    long rows,
    String select,
    Optional<String> numbered,
    LongFunction<Origin> origins,
    long malformed,
    String malformedSelect,
    List<Detection> detections,
    List<Diagnostic> notes) {}
