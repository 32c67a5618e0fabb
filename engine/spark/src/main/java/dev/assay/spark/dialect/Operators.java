package dev.assay.spark.dialect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.expr.Dialect;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Translates the operators of one bound query. */
final class Operators {
  /** A given table stands in the query as a range that ends at its number above this. */
  private static final long FIRST_GIVEN = Long.MIN_VALUE + 1;

  private final Dialect dialect;
  private final Layer.Names names;
  private final List<Supplier<Relation>> given;
  private final Map<Long, Supplier<Relation>> commonTables = new HashMap<>();

  Operators(Dialect dialect, Layer.Names names, List<Supplier<Relation>> given) {
    this.dialect = dialect;
    this.names = names;
    this.given = given;
  }

  /** A query for DuckDB to bind in place of the given table with this number. */
  static String standIn(int number, List<Column> columns) {
    return columns.stream()
        .map(column -> "NULL::" + column.type() + " AS " + Sql.name(column.name()))
        .collect(joining(", ", "SELECT ", " FROM range(" + (FIRST_GIVEN + number) + ")"));
  }

  Relation of(JsonNode node) {
    String kind = node.path("type").asString();
    JsonNode first = node.path("children").path(0);
    JsonNode second = node.path("children").path(1);
    return switch (kind) {
      case "LOGICAL_MATERIALIZED_CTE" -> {
        commonTables.put(node.path("table_index").asLong(), () -> of(first));
        yield of(second);
      }
      case "LOGICAL_CTE_REF" ->
          names
              .layer()
              .renaming(requireNonNull(commonTables.get(node.path("cte_index").asLong())).get());
      case "LOGICAL_PROJECTION" ->
          given(first).orElseGet(() -> computed(of(first), node.path("expressions")));
      case "LOGICAL_FILTER" -> filter(node, of(first));
      case "LOGICAL_ORDER_BY" -> sorted(node.path("orders"), of(first));
      case "LOGICAL_LIMIT" -> limit(node, of(first));
      case "LOGICAL_DISTINCT" -> {
        Relation rows = sorted(node.path("order_by").path("orders"), of(first));
        yield distinct(rows, scalars(rows).each(node.path("distinct_targets")));
      }
      case "LOGICAL_UNNEST" -> unnest(node, of(first));
      case "LOGICAL_AGGREGATE_AND_GROUP_BY" -> new Grouping(dialect, names, of(first)).of(node);
      case "LOGICAL_WINDOW" -> new Windows(dialect, names, of(first)).of(node);
      case "LOGICAL_UNION" -> {
        Relation all = union(node.path("children").valueStream().map(this::of).toList());
        yield node.path("setop_all").asBoolean(false) ? all : distinct(all, all.columns());
      }
      case "LOGICAL_EXCEPT", "LOGICAL_INTERSECT" -> {
        if (node.path("setop_all").asBoolean(false)) {
          throw new Untranslatable(Scalars.words(kind) + " ALL");
        }
        Relation rows =
            new Joins(dialect, names, of(first), of(second))
                .byWholeRows(kind.endsWith("INTERSECT"));
        yield distinct(rows, rows.columns());
      }
      case "LOGICAL_COMPARISON_JOIN", "LOGICAL_ANY_JOIN", "LOGICAL_CROSS_PRODUCT" ->
          new Joins(dialect, names, of(first), of(second)).of(node);
      case "LOGICAL_DUMMY_SCAN" -> range("1").with(List.of(Value.of("0", Type.of("INTEGER"))));
      case "LOGICAL_EMPTY_RESULT" -> {
        Layer layer = names.layer();
        List<Value> columns =
            layer.add(
                node.path("return_types").valueStream().map(Type::of).map(Value::nothing).toList());
        yield layer.over(range("0")).with(columns);
      }
      case "LOGICAL_EXPRESSION_GET" -> {
        Relation one = of(first);
        yield union(node.path("expressions").valueStream().map(row -> computed(one, row)).toList());
      }
      case "LOGICAL_GET" -> tableFunction(node);
      default -> throw new Untranslatable(Scalars.words(kind));
    };
  }

  private Scalars scalars(Relation rows) {
    return new Scalars(dialect, rows.columns());
  }

  private Optional<Relation> given(JsonNode node) {
    long end = node.path("parameters").path(0).path("value").asLong(0);
    return end < FIRST_GIVEN + given.size()
        ? Optional.of(names.layer().renaming(given.get((int) (end - FIRST_GIVEN)).get()))
        : Optional.empty();
  }

  private Relation computed(Relation rows, JsonNode expressions) {
    Layer layer = names.layer();
    List<Value> columns =
        scalars(rows).each(expressions).stream()
            .map(value -> value.sql().matches("n\\d+") ? value : layer.add(value))
            .toList();
    return layer.over(rows).with(columns);
  }

  private Relation filter(JsonNode node, Relation rows) {
    Value condition = scalars(rows).all(node.path("expressions").valueStream().toList());
    return rows.where(condition.raising());
  }

  private Relation sorted(JsonNode orders, Relation rows) {
    Layer layer = names.layer();
    List<Relation.Key> keys = layer.keys(orders, scalars(rows));
    return keys.isEmpty() ? rows : layer.over(rows).shuffled(Relation.both(keys, rows.order()));
  }

  private static Relation limit(JsonNode node, Relation rows) {
    String sql =
        "(SELECT * FROM "
            + rows.from()
            + Relation.clause(" ORDER BY ", rows.order())
            + bound(" LIMIT ", node.path("limit_val"))
            + bound(" OFFSET ", node.path("offset_val"))
            + ")";
    return new Relation(sql, rows.columns(), rows.order(), 0);
  }

  private static String bound(String word, JsonNode bound) {
    return switch (bound.path("type").asString()) {
      case "UNSET" -> "";
      case "CONSTANT_VALUE" ->
          word + Math.min(bound.path("constant_integer").asLong(), Integer.MAX_VALUE / 2);
      default -> throw new Untranslatable("a" + word + "that is no number");
    };
  }

  /** Keeps the first row for each key. */
  private Relation distinct(Relation rows, List<Value> key) {
    Layer layer = names.layer();
    Value rank =
        layer.add(
            Windows.rank(key.stream().map(Value::raising).toList(), rows.order()), Type.BIGINT);
    return layer.over(rows).where(rank + " = 1").shuffled(rows.order());
  }

  /** Lists are unnested side by side, as far as the longest goes. */
  private Relation unnest(JsonNode node, Relation rows) {
    Layer before = names.layer();
    List<Value> lists =
        node.path("expressions")
            .valueStream()
            .map(each -> before.add(scalars(rows).of(each.path("child"))))
            .toList();
    if (lists.stream().anyMatch(list -> !list.type().is("LIST"))) {
      throw new Untranslatable("unnest of something other than a list");
    }
    String place = names.next();
    String item = names.next();
    String exploded =
        lists.size() == 1
            ? lists.getFirst().sql()
            : lists.stream()
                .map(list -> "array_size(" + list + ")")
                .collect(joining(", ", "array_repeat(0, greatest(", "))"));
    String from =
        "(SELECT *, posexplode(%s) AS (%s, %s) FROM %s)"
            .formatted(exploded, place, item, before.over(rows).from());
    Layer after = names.layer();
    List<Value> items =
        lists.stream()
            .map(
                list ->
                    after.add(
                        lists.size() == 1 ? item : "get(" + list + ", " + place + ")",
                        list.type().element()))
            .toList();
    return after.over(
        new Relation(
            from,
            Relation.both(rows.columns(), items),
            Relation.both(rows.order(), List.of(Relation.Key.rising(place))),
            rows.extent()));
  }

  /** One part after the other. */
  private Relation union(List<Relation> parts) {
    boolean inOrder =
        parts.stream().allMatch(part -> part.isInOrder() && part.order().size() == 1)
            && parts.stream().mapToDouble(Relation::extent).sum() < Long.MAX_VALUE / 2.0;
    List<String> selects = new ArrayList<>();
    List<Value> columns = List.of();
    List<Relation.Key> order = new ArrayList<>();
    long extent = 0;
    for (Relation part : parts) {
      Layer layer = names.layer();
      List<Value> own = layer.add(part.columns());
      String first =
          inOrder
              ? extent + "L + " + part.order().getFirst().column()
              : String.valueOf(selects.size());
      List<Relation.Key> keys =
          new ArrayList<>(List.of(Relation.Key.rising(layer.add(first, Type.BIGINT).sql())));
      for (int other = 0; other < parts.size() && !inOrder; other++) {
        for (Relation.Key key : parts.get(other).order()) {
          keys.add(
              new Relation.Key(
                  layer.add(
                      other == selects.size() ? key.column().sql() : "NULL", key.column().type()),
                  key.direction()));
        }
      }
      if (selects.isEmpty()) {
        columns = own;
        order = keys;
      }
      extent += inOrder ? part.extent() : 0;
      selects.add(layer.from(part.from()));
    }
    return new Relation("(" + String.join(" UNION ALL ", selects) + ")", columns, order, extent);
  }

  private Relation tableFunction(JsonNode node) {
    String function = Call.nameOf(node);
    List<Value> bounds = node.path("parameters").valueStream().map(Constants::of).toList();
    if (!function.matches("range|generate_series")
        || bounds.isEmpty()
        || !node.path("children").isEmpty()
        || bounds.stream().anyMatch(bound -> !bound.type().isWhole())
        || (bounds.size() == 3 && String.valueOf(bounds.get(2).constant()).startsWith("-"))
        || node.path("returned_types").size() != 1) {
      throw new Untranslatable("this use of " + function + " as a table");
    }
    String end = bounds.get(bounds.size() == 1 ? 0 : 1) + (function.equals("range") ? "" : " + 1");
    return range(
        (bounds.size() == 1 ? "0" : bounds.getFirst())
            + ", "
            + end
            + (bounds.size() == 3 ? ", " + bounds.get(2) : ""));
  }

  private Relation range(String arguments) {
    Layer layer = names.layer();
    Value number = layer.add("id", Type.BIGINT);
    return new Relation(
        layer.from("range(" + arguments + ")"),
        List.of(number),
        List.of(Relation.Key.rising(number.sql())),
        0);
  }
}
