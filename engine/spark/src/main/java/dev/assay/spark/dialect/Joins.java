package dev.assay.spark.dialect;

import dev.assay.engine.expr.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Joins of two relations, among them those that DuckDB makes of subqueries. */
record Joins(Dialect dialect, Layer.Names names, Relation left, Relation right) {
  private static final String SAME = "COMPARE_NOT_DISTINCT_FROM";

  /** A comparison between a value of each side. */
  private record Match(String kind, Value ours, Value theirs) {
    String sql() {
      return Scalars.compare(kind, ours, theirs).raising();
    }
  }

  Relation of(JsonNode node) {
    Scalars both = new Scalars(dialect, Relation.both(left.columns(), right.columns()));
    List<Match> matches = new ArrayList<>();
    List<String> others = new ArrayList<>();
    for (JsonNode condition : node.path("conditions")) {
      String kind = condition.path("comparison").asString();
      if (kind.equals("INVALID")) {
        others.add(both.condition(condition.path("left")).raising());
      } else {
        matches.add(
            new Match(
                kind,
                new Scalars(dialect, left.columns()).of(condition.path("left")),
                new Scalars(dialect, right.columns()).of(condition.path("right"))));
      }
    }
    if (node.has("condition")) {
      others.add(both.condition(node.path("condition")).raising());
    }
    String kind = node.path("join_type").asString("INNER");
    List<String> on = Relation.both(matches.stream().map(Match::sql).toList(), others);
    if (kind.matches("MARK|SINGLE")
        && (!others.isEmpty()
            || matches.stream().anyMatch(match -> !match.kind.matches(SAME + "|COMPARE_EQUAL")))) {
      throw new Untranslatable("a subquery that is matched by something other than equality");
    }
    return switch (kind) {
      case "INNER", "LEFT", "RIGHT", "FULL", "OUTER" ->
          paired(kind.replace("OUTER", "FULL"), right, on);
      case "SEMI", "ANTI" -> filtered(kind, on);
      case "MARK" -> marked(matches);
      case "SINGLE" -> single(matches, on);
      default -> throw new Untranslatable("a join of the kind " + kind);
    };
  }

  /** The left rows that the right has too, or has not. */
  Relation byWholeRows(boolean shared) {
    return filtered(
        shared ? "SEMI" : "ANTI",
        IntStream.range(0, left.columns().size())
            .mapToObj(i -> new Match(SAME, left.columns().get(i), right.columns().get(i)).sql())
            .toList());
  }

  private Relation paired(String kind, Relation other, List<String> on) {
    return new Relation(
        join(left.from(), kind, other.from(), on),
        Relation.both(left.columns(), other.columns()),
        Relation.both(left.order(), other.order()),
        0);
  }

  private Relation filtered(String kind, List<String> on) {
    return new Relation(join(left.from(), kind, right.from(), on), left.columns(), left.order(), 0);
  }

  /** A subquery that gives one value for each row. */
  private Relation single(List<Match> matches, List<String> on) {
    Layer layer = names.layer();
    Value count =
        layer.add(
            "count(*) OVER ("
                + Relation.clause(
                    "PARTITION BY ", matches.stream().map(match -> match.theirs.raising()).toList())
                + ")",
            Type.BIGINT);
    return paired("LEFT", layer.over(right), on)
        .where(
            "IF("
                + count
                + " > 1, "
                + SparkSql.raise("a subquery gives more than one row.")
                + ", true)");
  }

  /** EXISTS and IN. The latter is null where a null leaves it open. */
  private Relation marked(List<Match> matches) {
    List<Match> equal = matches.stream().filter(match -> !match.kind.equals(SAME)).toList();
    if (equal.size() > 1) {
      throw new Untranslatable("IN over several columns");
    }
    Layer found = names.layer();
    String mark = found.add("count(*) > 0", Type.BOOLEAN) + " IS TRUE";
    String from = grouped(left.from(), found, matches);
    if (!equal.isEmpty()) {
      Layer all = names.layer();
      Value rows = all.add("count(*)", Type.BIGINT);
      Value known = all.add("count(" + equal.getFirst().theirs + ")", Type.BIGINT);
      from = grouped(from, all, matches.stream().filter(match -> match.kind.equals(SAME)).toList());
      mark =
          "CASE WHEN %1$s THEN true WHEN %2$s > 0 AND (%3$s < %2$s OR %4$s IS NULL) THEN NULL ELSE false END"
              .formatted(mark, rows, known, equal.getFirst().ours);
    }
    Layer layer = names.layer();
    List<Value> columns = Relation.both(left.columns(), List.of(layer.add(mark, Type.BOOLEAN)));
    return layer.over(new Relation(from, columns, left.order(), 0));
  }

  /** Puts beside each row the aggregates of the right rows that it matches. */
  private String grouped(String from, Layer aggregates, List<Match> matches) {
    List<Match> named =
        matches.stream()
            .map(match -> new Match(match.kind, match.ours, aggregates.add(match.theirs)))
            .toList();
    String groups =
        aggregates.from(
            right.from()
                + Relation.clause(" GROUP BY ", named.stream().map(Match::theirs).toList()));
    return join(from, "LEFT", groups, named.stream().map(Match::sql).toList());
  }

  private static String join(String left, String kind, String right, List<String> on) {
    return "(SELECT * FROM %s %s JOIN %s ON %s)"
        .formatted(left, kind, right, on.isEmpty() ? "true" : String.join(" AND ", on));
  }
}
