package dev.assay.engine.eval;

import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Session;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Space;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Judges a condition on one text column once for each different value. Beside such a column stand a
 * table of its values, and one with each row's place in that, which is far quicker to look through.
 */
final class Codes {

  /** The last of the {@code values} is a null. {@code places} has one term. */
  record Coded(Term column, Held.Copy values, Held.Copy places) {}

  /** Below this, any condition is quick. */
  static final long FEWEST_ROWS = 1 << 20;

  private static final int MOST_COLUMNS = 32;
  private static final int MOST_VALUES = 1 << 19;
  private static final int FEWEST_ROWS_PER_VALUE = 16;

  /** What gives equal values different verdicts. */
  private static final Pattern BY_CHANCE = Pattern.compile("random|uuid");

  private final Store store;
  private final Evaluator evaluator;

  Codes(Store store, Evaluator evaluator) {
    this.store = store;
    this.evaluator = evaluator;
  }

  /** Codes those of the columns whose values repeat, in order. Each one that is finished stays. */
  void prepare(Space space, Collection<Term> columns) {
    long rows = evaluator.count(Rows.all(space));
    if (rows < FEWEST_ROWS) {
      return;
    }
    Held held = store.held(space);
    List<Term> texts =
        columns.stream()
            .filter(column -> column.isText() && !Terms.isConstant(column))
            .distinct()
            .limit(MOST_COLUMNS)
            .toList();
    // All are marked as used first, as the next edit may cut the rest short.
    for (Term column : texts.stream().filter(column -> !held.keepsCoded(column)).toList()) {
      long values = estimate(space, column);
      if (values > 0 && values <= Math.min(MOST_VALUES, rows / FEWEST_ROWS_PER_VALUE)) {
        held.add(code(space, column));
      }
    }
  }

  /** A query for the rows that meet a condition, if all that it looks at is a coded column. */
  Optional<String> select(Rows.Where where) {
    return store.held(where.space()).coded().stream()
        .filter(
            coded ->
                Terms.missing(Set.of(coded.column), List.of(where.condition())).stream()
                    .noneMatch(term -> term.isStored() || BY_CHANCE.matcher(term.sql()).find()))
        .findFirst()
        .map(coded -> select(coded, where.condition()));
  }

  private String select(Coded coded, Term condition) {
    String values =
        "(SELECT rowid AS place, " + coded.column + " FROM " + coded.values.name() + ")";
    RowSet chosen =
        evaluator.numbers(
            "SELECT place FROM %s WHERE %s"
                .formatted(Terms.over(values, Set.of(coded.column), List.of(condition)), condition),
            coded.values.rows());
    return "SELECT rowid FROM %s WHERE %s"
        .formatted(
            coded.places.name(),
            evaluator.membership().contains(coded.places.terms().iterator().next(), chosen));
  }

  private long estimate(Space space, Term column) {
    String sql = "SELECT approx_count_distinct(" + column + ")::VARCHAR FROM r";
    return Long.parseLong(
        evaluator.answer(Query.over(Rows.all(space), List.of(column), sql, Span.NONE)).getFirst());
  }

  /** An enum finds each row's place without a join, which would give up the rows' order. */
  private Coded code(Space space, Term column) {
    Session session = evaluator.session();
    String type = store.newTableName();
    String values = store.newTableName();
    // An edit that cuts this short must leave neither table behind.
    session.execute("BEGIN");
    session.execute(
        "CREATE TYPE %1$s AS ENUM (SELECT DISTINCT %2$s FROM %3$s WHERE %2$s IS NOT NULL)"
            .formatted(type, column, evaluator.tables().relation(space, List.of(column))));
    session.execute(
        "CREATE TABLE %s AS SELECT unnest(list_append(enum_range(NULL::%s), NULL)) AS %s"
            .formatted(values, type, column));
    long count = session.number("SELECT count(*) FROM " + values);
    String width = count <= Short.MAX_VALUE ? "SMALLINT" : "INTEGER";
    Term place =
        Term.of(
            width,
            "coalesce(enum_code(%s::%s)::%s, %d)".formatted(column, type, width, count - 1),
            column);
    Held.Copy places = evaluator.tables().create(space, List.of(place), Map.of());
    session.execute("DROP TYPE " + type);
    session.execute("COMMIT");
    return new Coded(column, new Held.Copy(values, Set.of(column), count, Duration.ZERO), places);
  }
}
