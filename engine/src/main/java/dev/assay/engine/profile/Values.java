package dev.assay.engine.profile;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.Reading;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** One column of some rows, and cached questions about it. */
record Values(Evaluator evaluator, Rows rows, Term term) {
  private static final int SAMPLED = 2000;
  private static final int RUNS = 40;
  private static final int PROBED = 100_000;

  long count() {
    return evaluator.count(rows);
  }

  /** {@code condition} has {@code %1$s} for the value. */
  Values where(String condition) {
    return narrowed(Term.of(Sql.BOOLEAN, condition.formatted(term), term));
  }

  /** Rows from all over the file, the same each time. A fixed stride would follow its rhythms. */
  Values sample() {
    Term sampled = sampled();
    return sampled.inputs().isEmpty() ? this : narrowed(sampled);
  }

  /**
   * Some values as text, without the nulls. They come in short runs, so that few pages are read.
   */
  List<String> sampledTexts() {
    long all = evaluator.count(Rows.all(rows.space()));
    // Of a small part of the rows, the runs might hold none.
    String chosen =
        count() < 2 * PROBED || count() * 2 < all
            ? sampled().sql()
            : LongStream.range(0, RUNS)
                .map(run -> run * all / RUNS)
                .mapToObj(
                    first ->
                        "%s BETWEEN %d AND %d"
                            .formatted(rows.space().id(), first, first + SAMPLED / RUNS - 1))
                .collect(joining(" OR "));
    return ask(
        "SELECT %s FROM r WHERE %s".formatted(Conversion.text(term.id(), term.type()), chosen),
        List.of(term));
  }

  /** The values as text, without the nulls. */
  List<String> texts() {
    return ask("SELECT " + Conversion.text(term.id(), term.type()) + " FROM r", List.of(term));
  }

  /** Whether there are many values, and by the first of them most are there once. */
  boolean seemUnique() {
    if (count() < 2 * PROBED) {
      return false;
    }
    List<String> probe =
        ask(
            "SELECT unnest([count(%1$s), count(DISTINCT %1$s)]) FROM r WHERE %3$s < %2$d"
                .formatted(term, PROBED, rows.space().id()),
            List.of(term));
    long filled = Long.parseLong(probe.getFirst());
    return filled > PROBED / 10 && (filled - Long.parseLong(probe.getLast())) * 25 < filled;
  }

  /** How many of the values each reading converts. */
  List<Long> readable(List<Reading> readings) {
    List<Term> converted =
        readings.stream().map(reading -> Conversion.convert(term, reading)).toList();
    String counts = converted.stream().map(value -> "count(" + value + ")").collect(joining(", "));
    return ask("SELECT unnest([" + counts + "]) FROM r", converted).stream()
        .map(Long::valueOf)
        .toList();
  }

  /** The commonest value that the reading refuses. */
  Optional<String> misfit(Reading reading) {
    Term converted = Conversion.convert(term, reading);
    String sql =
        "SELECT %1$s FROM r WHERE %2$s IS NULL GROUP BY %1$s ORDER BY count(*) DESC, %1$s LIMIT 1"
            .formatted(term, converted);
    return ask(sql, List.of(term, converted)).stream().findFirst();
  }

  /** The first column of a query over the table {@code r}. */
  List<String> ask(String sql, List<Term> terms) {
    return evaluator.answer(new Query(sql, List.of(Query.Input.of("r", rows, terms)), Span.NONE));
  }

  private Term sampled() {
    long stride = count() / SAMPLED;
    Term id = rows.space().id();
    return stride < 2
        ? Term.of(Sql.BOOLEAN, "true")
        : Term.of(Sql.BOOLEAN, "hash(" + id + ") % " + stride + " = 0", id);
  }

  private Values narrowed(Term condition) {
    return new Values(evaluator, rows.and(Rows.where(rows.space(), condition, Span.NONE)), term);
  }
}
