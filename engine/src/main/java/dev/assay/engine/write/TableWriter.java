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
import java.util.Locale;

/** Writes a table to a new file. */
public final class TableWriter {
  // A large dictionary or a bloom filter costs much for columns of keys, and saves nothing there.
  private static final String PARQUET =
      "FORMAT parquet, DICTIONARY_SIZE_LIMIT 8192, WRITE_BLOOM_FILTER false";

  private TableWriter() {}

  /** Gives the number of rows written. */
  public static long write(Evaluator evaluator, Table table, Path file, boolean csv, Span blame) {
    String masked =
        table.columns().stream()
            .filter(Slot::masked)
            .map(slot -> slot.name().toLowerCase(Locale.ROOT))
            .collect(joining("\n"));
    String options =
        csv
            ? "FORMAT csv, HEADER"
            : PARQUET
                + (masked.isEmpty()
                    ? ""
                    : ", KV_METADATA {"
                        + Sql.name(FileReader.MASKED)
                        + ": "
                        + Sql.text(masked)
                        + "}");
    return copy(evaluator, evaluator.select(table.map(TableWriter::compact)), file, options, blame);
  }

  /** Writes a query's rows as Parquet, and gives their number. */
  public static long write(Evaluator evaluator, String query, Path file, Span blame) {
    return copy(evaluator, query, file, PARQUET, blame);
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
