package dev.assay.engine.write;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.eval.FileReader;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;

/** Writes a table to a new file. */
public final class TableWriter {
  // A large dictionary or a bloom filter costs much for columns of keys, and saves nothing there.
  private static final String PARQUET =
      "FORMAT parquet, DICTIONARY_SIZE_LIMIT 8192, WRITE_BLOOM_FILTER false";

  private TableWriter() {}

  /** Gives the number of rows written. */
  public static long write(Evaluator evaluator, Table table, Path file, boolean csv, Span blame) {
    return copy(
        evaluator,
        nullable(evaluator.select(table.map(TableWriter::compact)), table),
        file,
        options(table, csv),
        blame);
  }

  /** Writes the rows whose numbers lie from {@code first} to {@code last} as Parquet. */
  static long writeRange(
      Evaluator evaluator, Table table, long first, long last, Path file, Span blame) {
    Table rows = table.map(TableWriter::compact);
    String query =
        "SELECT %s FROM %s WHERE %s BETWEEN %s AND %s"
            .formatted(
                rows.columns().stream()
                    .map(slot -> slot.term() + " AS " + Sql.name(slot.name()))
                    .collect(joining(", ")),
                evaluator.relation(rows.space(), evaluator.set(rows.rows()), rows.terms()),
                rows.space().id(),
                first,
                last);
    return copy(evaluator, nullable(query, table), file, options(table, false), blame);
  }

  // DuckDB declares a column required where it can tell that it has no null. A table's files would
  // then differ in their schemas, and
  // could not be joined. This adds no row, but keeps it from telling.
  private static String nullable(String query, Table table) {
    return "("
        + query
        + ") UNION ALL SELECT "
        + String.join(", ", Collections.nCopies(table.columns().size(), "NULL"))
        + " WHERE random() < 0";
  }

  private static String options(Table table, boolean csv) {
    String masked =
        table.columns().stream()
            .filter(Slot::masked)
            .map(slot -> slot.name().toLowerCase(Locale.ROOT))
            .collect(joining("\n"));
    return csv
        ? "FORMAT csv, HEADER"
        : PARQUET
            + (masked.isEmpty()
                ? ""
                : ", KV_METADATA {" + Sql.name(FileReader.MASKED) + ": " + Sql.text(masked) + "}");
  }

  private static long copy(
      Evaluator evaluator, String query, Path file, String options, Span blame) {
    String sql =
        "COPY ("
            + query
            + ") TO "
            + Sql.text(file.toString())
            + " ("
            + options
            + ", USE_TMP_FILE false)";
    return Evaluator.blaming(blame, true, () -> evaluator.session().execute(sql));
  }

  // As an enum, a constant is not looked up in the dictionary row by row. The file holds text all
  // the same.
  private static Slot compact(Slot slot) {
    Term term = slot.term();
    boolean literal = term.inputs().isEmpty() && term.isText() && term.sql().startsWith("'");
    return literal
        ? slot.holding(Term.of("ENUM", term.sql() + "::ENUM(" + term.sql() + ")"))
        : slot;
  }
}
