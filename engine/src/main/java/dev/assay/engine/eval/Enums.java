package dev.assay.engine.eval;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.assay.engine.rel.Space;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds the text columns that a run can store as enums, which are written three times as fast. */
final class Enums {

  private static final int MOST_COLUMNS = 64;
  private static final int MOST_VALUES = 1000;
  private static final int LONGEST_VALUE = 200;
  private static final int PROBED_ROWS = 20_000;

  private Enums() {}

  /** The values of those columns that have few, from files that can be read by column. */
  static Map<Term, List<String>> in(
      Space.Read read, Collection<Term> columns, Evaluator evaluator) {
    if (read.batch().rows() < Codes.FEWEST_ROWS || !read.batch().isColumnar()) {
      return Map.of();
    }
    List<Term> texts =
        columns.stream()
            .filter(column -> column.isStored() && column.isText())
            .distinct()
            .limit(MOST_COLUMNS)
            .toList();
    return evaluator.tables().stream(read, texts)
        .map(
            rows -> {
              String first = "(FROM " + rows + " LIMIT " + PROBED_ROWS + ")";
              return few(List.copyOf(few(texts, first, evaluator).keySet()), rows, evaluator);
            })
        .orElse(Map.of());
  }

  /**
   * Only a cast that cannot raise is done once for each value of a Parquet dictionary. The second
   * cast sees what the first leaves empty, so that a value which is not listed still raises.
   */
  static String cast(Term column, List<String> values) {
    return "coalesce(TRY_CAST(%1$s AS ENUM(%2$s)), %1$s::ENUM(%2$s))"
        .formatted(column, values.stream().map(Sql::text).collect(joining(", ")));
  }

  /** In one pass, as each statement would read the files' footers again. */
  private static Map<Term, List<String>> few(List<Term> columns, String rows, Evaluator evaluator) {
    if (columns.isEmpty()) {
      return Map.of();
    }
    String list = columns.stream().map(Term::id).collect(joining(", "));
    String index =
        IntStream.range(0, columns.size())
            .mapToObj(i -> "WHEN " + columns.get(i) + " IS NOT NULL THEN " + i)
            .collect(joining(" ", "CASE ", " END"));
    String sql =
        """
        SELECT i, value FROM (
          SELECT %s AS i, coalesce(%s) AS value FROM %s GROUP BY GROUPING SETS (%s))
        WHERE value IS NOT NULL WINDOW own AS (PARTITION BY i)
        QUALIFY count(*) OVER own <= %d AND bool_and(length(value) <= %d AND NOT contains(value, chr(0))) OVER own
        ORDER BY i, value\
        """
            .formatted(index, list, rows, list, MOST_VALUES, LONGEST_VALUE);
    return evaluator
        .session()
        .query(sql, row -> Map.entry(columns.get((int) row.number(0)), row.string(1)))
        .stream()
        .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toList())));
  }
}
