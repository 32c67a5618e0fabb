package dev.assay.spark.dialect;

import dev.assay.engine.expr.Dialect;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** GROUP BY. The groups come in the order of their keys; DuckDB promises none. */
final class Grouping {
  private final Layer.Names names;
  private final Scalars scalars;
  private final Relation rows;
  private final Layer before;
  private final Layer ranks;
  private List<Value> groups = List.of();

  Grouping(Dialect dialect, Layer.Names names, Relation rows) {
    this.names = names;
    this.rows = rows;
    scalars = new Scalars(dialect, rows.columns());
    before = names.layer();
    ranks = names.layer();
  }

  Relation of(JsonNode node) {
    if (node.path("grouping_sets").size() > 1 || !node.path("grouping_functions").isEmpty()) {
      throw new Untranslatable("GROUPING SETS, ROLLUP or CUBE");
    }
    groups = before.add(scalars.each(node.path("groups")));
    Layer result = names.layer();
    List<Value> keys = result.add(groups);
    List<Value> values =
        node.path("expressions")
            .valueStream()
            .map(each -> new Call(scalars, each))
            .map(call -> result.add(aggregate(call), call.type()))
            .toList();
    if (keys.isEmpty() && values.isEmpty()) {
      var _ = result.add("count(*)", Type.BIGINT);
    }
    return new Relation(
        result.from(ranks.over(before.over(rows)).from() + Relation.clause(" GROUP BY ", groups)),
        Relation.both(keys, values),
        keys.stream().map(key -> new Relation.Key(key, Relation.Key.RISING)).toList(),
        0);
  }

  private String aggregate(Call call) {
    JsonNode node = call.node();
    boolean distinct = node.path("aggregate_type").asString().equals("DISTINCT");
    String chosen =
        node.hasNonNull("filter") ? scalars.condition(node.path("filter")).raising() : "true";
    return switch (call.name()) {
      case "first", "arbitrary" -> one("min_by", call, chosen, List.of());
      case "last" -> one("max_by", call, chosen, List.of());
      case "any_value" -> one("min_by", call, known(chosen, call, 0), List.of());
      case "arg_min", "argmin", "min_by" -> extreme(call, known(chosen, call, 0), "ASC");
      case "arg_max", "argmax", "max_by" -> extreme(call, known(chosen, call, 0), "DESC");
      case "arg_min_null" -> extreme(call, chosen, "ASC");
      case "arg_max_null" -> extreme(call, chosen, "DESC");
      case "list", "array_agg" -> list(call, chosen, distinct);
      case "string_agg", "group_concat", "listagg" ->
          "array_join(%s, %s)"
              .formatted(
                  list(call, known(chosen, call, 0), distinct),
                  SparkSql.text(node.path("function_data").path("separator").asString("")));
      default ->
          Aggregates.of(
              call,
              (function, value) ->
                  function
                      + (distinct ? "(DISTINCT " : "(")
                      + value
                      + ")"
                      + (chosen.equals("true") ? "" : filter(chosen)));
    };
  }

  private String extreme(Call call, String chosen, String direction) {
    Value by = call.only(call.size() == 2).argument(1);
    return one(
        "min_by",
        call,
        known(chosen, call, 1),
        List.of(new Relation.Key(before.add(by.sortable(), by.type()), direction)));
  }

  private String one(String function, Call call, String chosen, List<Relation.Key> first) {
    return "%s(%s, %s)%s"
        .formatted(function, call.argument(0).raising(), rank(call, first), filter(chosen));
  }

  private String list(Call call, String chosen, boolean distinct) {
    String all =
        "transform(sort_array(collect_list(struct(%s AS place, %s AS item))%s), entry -> entry.item)"
            .formatted(rank(call, List.of()), call.argument(0).raising(), filter(chosen));
    return "IF(count(1)%s > 0, %s, NULL)"
        .formatted(filter(chosen), distinct ? "array_distinct(" + all + ")" : all);
  }

  /** A number that rises within a group, in the order in which the aggregate takes its rows. */
  private String rank(Call call, List<Relation.Key> first) {
    List<Relation.Key> own =
        Relation.both(first, before.keys(call.node().path("order_bys").path("orders"), scalars));
    return own.isEmpty() && rows.isInOrder() && rows.order().size() == 1
        ? rows.order().getFirst().column().sql()
        : ranks.add(Windows.rank(groups, Relation.both(own, rows.order())), Type.BIGINT).sql();
  }

  private static String known(String chosen, Call call, int argument) {
    return chosen + " AND " + call.argument(argument) + " IS NOT NULL";
  }

  private static String filter(String chosen) {
    return " FILTER (WHERE " + chosen + ")";
  }
}
