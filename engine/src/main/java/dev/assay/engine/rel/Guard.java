package dev.assay.engine.rel;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Span;
import dev.assay.engine.sql.Term;
import java.util.List;

/**
 * A query that must find nothing, or the stage cannot go on. Its one column is a value to show.
 *
 * @param message with {@code %s} where the first value found belongs
 * @param about the columns that the value comes from, which may be masked ones
 */
public record Guard(Query offenders, String message, List<Slot> about) {
  /** Finds a key that several rows share. Rows with a null in their key share none. */
  public static Guard uniqueKey(Rows rows, List<Slot> key, String message, Span blame) {
    List<Term> terms = key.stream().map(Slot::term).toList();
    String list = terms.stream().map(Term::id).collect(joining(", "));
    String known = terms.stream().map(term -> term + " IS NOT NULL").collect(joining(" AND "));
    String sql =
        "SELECT concat_ws(', ', %s) FROM r WHERE %s GROUP BY %s HAVING count(*) > 1 ORDER BY %s LIMIT 1"
            .formatted(list, known, list, list);
    return new Guard(Query.over(rows, terms, sql, blame), message, key);
  }

  /** Finds a row in which {@code original}, the text of an unreadable value, is set. */
  public static Guard readable(Rows rows, Slot column, Term original, String message, Span blame) {
    String sql = "SELECT %s FROM r WHERE %s IS NOT NULL LIMIT 1".formatted(original, original);
    return new Guard(Query.over(rows, List.of(original), sql, blame), message, List.of(column));
  }

  /** Finds any row at all. */
  public static Guard noneOf(Rows rows, String message, Span blame) {
    return new Guard(Query.anyOf(rows, blame), message, List.of());
  }

  public String describe(String value) {
    int at = message.lastIndexOf("%s");
    return at < 0 ? message : message.substring(0, at) + value + message.substring(at + 2);
  }
}
