package dev.assay.engine.write;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Session;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.eval.FileReader;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Terms;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a table to a new file. */
public final class TableWriter {
  // A large dictionary or a bloom filter costs much for columns of keys, and saves nothing there.
  private static final String PARQUET =
      "FORMAT parquet, DICTIONARY_SIZE_LIMIT 8192, WRITE_BLOOM_FILTER false";

  // Raw text is written sooner this way, in 40% less room. Typed columns are not, and a float would
  // get an encoding that Spark cannot read.
  private static final String FOR_TEXT =
      ", PARQUET_VERSION V2, COMPRESSION zstd, COMPRESSION_LEVEL 1";

  /** The system's reason, such as a full disk, which DuckDB wraps in JSON about the staged file. */
  private static final Pattern REFUSED_WRITE =
      Pattern.compile("Could not write file .*?\\.staged\\\\?\": ([^\"]+)");

  private TableWriter() {}

  /** Gives the number of rows written. */
  public static long write(Evaluator evaluator, Table table, Path file, boolean csv, Span blame) {
    if (evaluator.cluster().isPresent()) {
      return store(evaluator, table, file, csv, blame);
    }
    return copy(
        evaluator,
        evaluator.select(table.map(TableWriter::compact)),
        file,
        options(table, csv),
        blame);
  }

  /** The same for a file of a target, in a database that no other thread is using. */
  static long store(Evaluator evaluator, Table table, Path file, boolean csv, Span blame) {
    if (evaluator.cluster().isPresent()) {
      return Gathering.write(evaluator.cluster().get(), table, file, csv, blame);
    }
    // The query of the last step may run only now.
    Span cause =
        table.space() instanceof Space.Made made && !made.query().blame().equals(Span.NONE)
            ? made.query().blame()
            : blame;
    return copyNullable(
        evaluator,
        evaluator.select(table.map(TableWriter::compact)),
        file,
        options(table, csv),
        cause);
  }

  /** Writes the rows whose numbers lie from {@code first} to {@code last} as Parquet. */
  static long writeRange(
      Evaluator evaluator, Table table, long first, long last, Path file, Span blame) {
    if (evaluator.cluster().isPresent()) {
      return store(evaluator, Gathering.range(table, first, last, blame), file, false, blame);
    }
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
    return copyNullable(evaluator, query, file, options(table, false), blame);
  }

  // DuckDB declares a column required where its statistics show no null. A table's files would then
  // differ in their schemas, and could not be joined.
  private static long copyNullable(
      Evaluator evaluator, String query, Path file, String options, Span blame) {
    Session session = evaluator.session();
    String usual =
        session
            .query("SELECT current_setting('disabled_optimizers')", row -> row.string(0))
            .getFirst();
    session.execute(
        "SET GLOBAL disabled_optimizers = " + Sql.text(usual + ",statistics_propagation"));
    try {
      return copy(evaluator, query, file, options, blame);
    } finally {
      session.execute("SET GLOBAL disabled_optimizers = " + Sql.text(usual));
    }
  }

  /** The names of the masked columns, as a file's metadata lists them. */
  static String masked(Table table) {
    return table.columns().stream()
        .filter(Slot::masked)
        .map(slot -> slot.name().toLowerCase(Locale.ROOT))
        .collect(joining("\n"));
  }

  private static String options(Table table, boolean csv) {
    String masked = masked(table);
    return csv
        ? "FORMAT csv, HEADER"
        : PARQUET
            + (isRaw(table) ? FOR_TEXT : "")
            + (masked.isEmpty()
                ? ""
                : ", KV_METADATA {" + Sql.name(FileReader.MASKED) + ": " + Sql.text(masked) + "}");
  }

  /** Whether it has only text, apart from the time of its run. */
  private static boolean isRaw(Table table) {
    return table.terms().stream()
        .allMatch(
            term ->
                term.isText() || (Terms.isConstant(term) && term.type().startsWith("TIMESTAMP")));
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
    try {
      return Evaluator.blaming(blame, true, () -> evaluator.session().execute(sql));
    } catch (Failure failure) {
      Matcher refusal = REFUSED_WRITE.matcher(failure.diagnostic().message());
      throw refusal.find()
          ? Failure.resource(
              "Cannot write in %s: %s. The stored files are as they were."
                  .formatted(file.resolveSibling("").getParent(), refusal.group(1)),
              blame)
          : failure;
    }
  }

  private static Slot compact(Slot slot) {
    return slot.holding(Evaluator.compact(slot.term()));
  }
}
