package dev.assay.spark.dialect;

import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Functions of lists and structs. */
final class ListFunctions {
  private ListFunctions() {}

  static void addTo(Functions.Entries list) {
    list.add("list_value list_pack", call -> packed(call, "array"));
    list.add("struct_pack row", call -> packed(call, "struct"));
    list.add("struct_extract", ListFunctions::field);
    list.add("array_extract list_extract list_element", ListFunctions::element);
    list.add("array_slice list_slice", ListFunctions::slice);
    list.add("list_contains array_contains list_has array_has", ListFunctions::contains);
    list.add(
        "list_transform array_transform list_apply array_apply apply",
        call -> eachElement(call, "transform"));
    list.add("list_filter array_filter filter", call -> eachElement(call, "filter"));
    list.add(
        "list_sort array_sort",
        call ->
            call.only(call.size() == 1 && !call.type().element().isNested())
                .strict("array_sort(#1)"));
    list.add(
        "list_aggr list_aggregate array_aggr array_aggregate aggregate", ListFunctions::aggregate);
    list.add("range", call -> range(call, 1));
    list.add("generate_series", call -> range(call, 0));
  }

  static Value contains(Call call) {
    return call.only(call.typeOf(0).is("LIST") && !call.typeOf(1).isNested())
        .strict("IF(#1 IS NULL OR #2 IS NULL, NULL, coalesce(array_contains(#1, #2), false))");
  }

  private static Value packed(Call call, String function) {
    return call.lenient(
        "CAST(%s(%s) AS %s)".formatted(function, SparkSql.places(call.size(), ", "), call.more(0)),
        call.type().spark());
  }

  private static Value field(Call call) {
    Type struct = call.typeOf(0);
    String key = call.constant(1);
    int index =
        call.typeOf(1).isText()
            ? IntStream.range(0, struct.names().size())
                .filter(i -> struct.field(i).equalsIgnoreCase(key))
                .findFirst()
                .orElseThrow(call::refused)
            : Integer.parseInt(key) - 1;
    return call.strict("#1.#3", SparkSql.name(struct.field(index)));
  }

  private static Value element(Call call) {
    if (call.typeOf(0).isText()) {
      return TextFunctions.between(
          call, "IF(#2 < 0, length(#1) + #2, #2 - 1)", "IF(#2 < 0, length(#1) + #2 + 1, #2)");
    }
    return call.typeOf(0).is("LIST")
        ? call.strict("try_element_at(#1, nullif(try_cast(#2 AS INT), 0))")
        : field(call);
  }

  private static Value slice(Call call) {
    call.only(call.size() == 3 && call.typeOf(1).isWhole() && call.typeOf(2).isWhole());
    String from = "IF(#2 < 0, %1$s(#1) + #2, #2 - 1)";
    String to = "IF(#3 < 0, %1$s(#1) + #3 + 1, #3)";
    return call.typeOf(0).isText()
        ? TextFunctions.between(call, from.formatted("length"), to.formatted("length"))
        : call.strict(
            ("IF(#2 IS NULL OR #3 IS NULL, NULL, filter(#1, (item, place) -> place >= "
                    + from
                    + " AND place < "
                    + to
                    + "))")
                .formatted("array_size"));
  }

  private static Value eachElement(Call call, String function) {
    List<JsonNode> children = call.node().path("children").valueStream().toList();
    Scalars scalars = call.scalars();
    Value list = scalars.of(children.getFirst());
    if (!list.type().is("LIST")) {
      return Value.nothing(call.type());
    }
    JsonNode lambda = children.get(1);
    String item = "item" + scalars.depth();
    String place = "place" + scalars.depth();
    List<Value> parameters =
        List.of(
                Value.of(item, list.type().element()),
                Value.of("(" + place + " + 1L)", Type.BIGINT))
            .subList(0, lambda.path("parameter_count").asInt());
    Value body =
        scalars.lambda(
            lambda.path("lambda_expr"),
            parameters,
            children.stream().skip(2).map(scalars::of).toList());
    String over = "(" + list + ", (" + item + ", " + place + ") -> ";
    String fails =
        body.fails().isEmpty() ? "" : "array_contains(transform" + over + body.fails() + "), true)";
    return Value.failingIf(
        function + over + body + ")", call.type(), Value.either(list.fails(), fails));
  }

  private static Value aggregate(Call call) {
    boolean flat = call.typeOf(0).is("LIST") && !call.typeOf(0).element().isNested();
    return switch (call.only(flat).constant(1)) {
      case "string_agg" ->
          call.only(call.size() == 3 && call.typeOf(0).element().isText())
              .strict("IF(array_size(array_compact(#1)) > 0, array_join(#1, #3), NULL)");
      case "sum" ->
          call.only(call.typeOf(0).element().isWhole() && !call.typeOf(0).element().is("HUGEINT"))
              .strict(
                  "IF(array_size(array_compact(#1)) > 0, aggregate(array_compact(#1), CAST(0 AS DECIMAL(38,0)), (total, item) -> total + item), NULL)");
      case "min" -> call.strict("array_min(#1)");
      case "max" -> call.strict("array_max(#1)");
      case "count" -> call.strict("array_size(array_compact(#1))");
      default -> throw new Untranslatable("the " + call.constant(1) + " of a list");
    };
  }

  /** {@code shortBy} is 1 where the end is left out. */
  private static Value range(Call call, int shortBy) {
    List<Value> given = call.only(call.typeOf(0).isWhole()).arguments();
    String sql =
        SparkSql.fill(
            """
            CASE WHEN #3 > 0 AND #2 - #4 >= #1 THEN sequence(#1, #2 - #4, #3) WHEN #3 < 0 AND #2 + #4 <= #1 \
            THEN sequence(#1, #2 + #4, #3) WHEN #1 + #2 + #3 IS NOT NULL THEN array() END""",
            given.size() == 1 ? "0L" : given.get(0),
            given.get(given.size() == 1 ? 0 : 1),
            given.size() == 3 ? given.get(2) : "1L",
            shortBy);
    return Value.strict(sql, call.type(), given);
  }
}
