package dev.assay.engine.eval;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Keys;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Space;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Judges a condition on one text column once for each different value. Beside such a column stands
 * a table with each row's place in the list of its values, which is far quicker to look through.
 */
final class Codes {
  /** {@code copy} has one term, the place in {@code values}; a null comes after the last. */
  record Coded(Term column, List<String> values, Held.Copy copy) {}

  /** Below this, any condition is quick. */
  private static final long FEWEST_ROWS = 1 << 20;

  private static final int MOST_COLUMNS = 16;
  private static final int MOST_VALUES = 1000;
  private static final int LONGEST_VALUE = 200;
  private static final int PROBED_ROWS = 20_000;

  /** What gives equal values different verdicts. */
  private static final Pattern BY_CHANCE = Pattern.compile("random|uuid");

  private final Store store;
  private final Evaluator evaluator;

  Codes(Store store, Evaluator evaluator) {
    this.store = store;
    this.evaluator = evaluator;
  }

  /** Codes those of the columns that have few values. Each one that is finished stays. */
  void prepare(Space space, Collection<Term> columns) {
    if (evaluator.count(Rows.all(space)) < FEWEST_ROWS) {
      return;
    }
    // First, as the next edit may cut the rest short.
    columns.forEach(store.held(space)::keepsCoded);
    int coded = 0;
    for (Term column : columns) {
      if (coded < MOST_COLUMNS
          && column.isText()
          && !Terms.isConstant(column)
          && code(space, column)) {
        coded++;
      }
    }
  }

  /**
   * The values of those text columns that have few, from files that can be read by column. As enums
   * they are written three times as fast.
   */
  Map<Term, List<String>> inFiles(Space.Read read, Collection<Term> columns) {
    Map<Term, List<String>> found = new HashMap<>();
    if (read.batch().rows() >= FEWEST_ROWS && read.batch().isColumnar()) {
      columns.stream()
          .filter(column -> column.isStored() && column.isText())
          .limit(4 * MOST_COLUMNS)
          .forEach(
              column ->
                  evaluator.tables().stream(read, List.of(column))
                      .map(rows -> values(read, column, rows))
                      .filter(values -> !values.isEmpty())
                      .ifPresent(values -> found.put(column, values)));
    }
    return found;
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
        "(SELECT unnest(list) AS %s, generate_subscripts(list, 1) AS place FROM (SELECT [%s, NULL] AS list))"
            .formatted(coded.column, listed(coded.values));
    String verdicts =
        "SELECT string_agg(CASE WHEN %s THEN '1' ELSE '0' END, '' ORDER BY place) FROM %s"
            .formatted(condition, Terms.over(values, Set.of(coded.column), List.of(condition)));
    String bits = evaluator.session().query(verdicts, row -> row.string(0)).getFirst();
    return "SELECT rowid FROM %s WHERE get_bit('%s'::BIT, %s) = 1"
        .formatted(coded.copy.name(), bits, coded.copy.terms().iterator().next());
  }

  private boolean code(Space space, Term column) {
    Held held = store.held(space);
    if (held.keepsCoded(column)) {
      return true;
    }
    List<String> values =
        values(space, column, evaluator.tables().relation(space, List.of(column)));
    if (!values.isEmpty()) {
      Term place =
          Term.of(
              "SMALLINT",
              "coalesce(enum_code(%s), %d)::SMALLINT"
                  .formatted(asEnum(column, values), values.size()),
              column);
      held.add(
          new Coded(column, values, evaluator.tables().create(space, List.of(place), Map.of())));
    }
    return !values.isEmpty();
  }

  /** None where there are too many, or too long ones. */
  private List<String> values(Space space, Term column, String rows) {
    return evaluator.remember(
        Keys.of("values", space.key(), column),
        () ->
            values(column, "(FROM " + rows + " LIMIT " + PROBED_ROWS + ")").isEmpty()
                ? List.of()
                : values(column, rows));
  }

  private List<String> values(Term column, String rows) {
    String sql =
        "SELECT left(%1$s, %3$d) FROM (SELECT DISTINCT %1$s FROM %2$s) WHERE %1$s IS NOT NULL ORDER BY 1 LIMIT %4$d"
            .formatted(column, rows, LONGEST_VALUE, MOST_VALUES + 1);
    List<String> values = evaluator.session().query(sql, row -> row.string(0));
    return values.size() > MOST_VALUES
            || values.stream()
                .anyMatch(
                    value ->
                        value.codePointCount(0, value.length()) >= LONGEST_VALUE
                            || value.contains("\0"))
        ? List.of()
        : values;
  }

  /**
   * Only a cast that cannot raise is done once for each value of a Parquet dictionary. The second
   * cast sees what the first leaves empty, so that a value which is not listed still raises.
   */
  static String asEnum(Term column, List<String> values) {
    return "coalesce(TRY_CAST(%1$s AS ENUM(%2$s)), %1$s::ENUM(%2$s))"
        .formatted(column, listed(values));
  }

  private static String listed(List<String> values) {
    return values.stream().map(Sql::text).collect(joining(", "));
  }
}
