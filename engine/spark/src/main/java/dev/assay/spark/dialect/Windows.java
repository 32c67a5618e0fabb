package dev.assay.spark.dialect;

import dev.assay.engine.expr.Dialect;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** Window functions. Where rows tie, they are taken in the order in which they came. */
final class Windows {
  private final Scalars scalars;
  private final Relation rows;
  private final Layer before;
  private final Layer windows;

  Windows(Dialect dialect, Layer.Names names, Relation rows) {
    this.rows = rows;
    scalars = new Scalars(dialect, rows.columns());
    before = names.layer();
    windows = names.layer();
  }

  static String rank(List<?> partition, List<Relation.Key> order) {
    return "row_number()" + over(partition, order, "");
  }

  Relation of(JsonNode node) {
    List<Value> values =
        node.path("expressions")
            .valueStream()
            .map(each -> new Call(scalars, each))
            .map(
                call ->
                    windows.add(
                        "CAST(" + window(call) + " AS " + call.type().spark() + ")", call.type()))
            .toList();
    return windows
        .over(before.over(rows))
        .with(Relation.both(rows.columns(), values))
        .shuffled(rows.order());
  }

  private String window(Call call) {
    JsonNode node = call.node();
    String kind = Scalars.words(node.path("type").asString()).replace(' ', '_');
    if (!node.path("exclude_clause").asString().equals("NO_OTHER")
        || !node.path("arg_orders").isEmpty()) {
      throw new Untranslatable("a window with EXCLUDE, or with an order of its function's own");
    }
    List<Value> partition = before.add(scalars.each(node.path("partitions")));
    List<Relation.Key> order = before.keys(node.path("orders"), scalars);
    List<Relation.Key> whole = Relation.both(order, rows.order());
    String nulls = node.path("ignore_nulls").asBoolean(false) ? " IGNORE NULLS" : "";
    return switch (kind) {
      case "ROW_NUMBER" -> rank(partition, whole);
      case "RANK", "PERCENT_RANK", "CUME_DIST" -> kind + "()" + over(partition, order, "");
      case "RANK_DENSE" -> "dense_rank()" + over(partition, order, "");
      case "NTILE" ->
          "ntile(" + count(node.path("children").path(0)) + ")" + over(partition, whole, "");
      case "LAG", "LEAD" -> {
        String offset = call.size() > 1 ? count(node.path("children").path(1)) : "1";
        String otherwise = call.size() > 2 ? call.argument(2).raising() : "NULL";
        yield "%s(%s, %s, %s)%s%s"
            .formatted(
                kind,
                before.add(call.argument(0)),
                offset,
                otherwise,
                nulls,
                over(partition, whole, ""));
      }
      case "FIRST_VALUE", "LAST_VALUE" ->
          kind
              + "("
              + call.argument(0).raising()
              + ")"
              + nulls
              + framed(node, partition, order, true);
      case "AGGREGATE" -> aggregate(call, framed(node, partition, order, false));
      default -> throw new Untranslatable("the window function " + kind.toLowerCase(Locale.ROOT));
    };
  }

  private String aggregate(Call call, String over) {
    JsonNode filter = call.node().path("filter_expr");
    boolean distinct = call.node().path("distinct").asBoolean(false);
    call.only(!distinct || call.name().equals("count"));
    return Aggregates.of(
        call,
        (function, value) -> {
          String chosen =
              filter.isObject()
                  ? "IF(" + scalars.condition(filter).raising() + ", " + value + ", NULL)"
                  : value;
          return distinct
              ? "array_size(collect_set(" + chosen + ")" + over + ")"
              : function + "(" + chosen + ")" + over;
        });
  }

  /** {@code picks} says that the function takes one row of its frame, so that ties matter. */
  private String framed(
      JsonNode node, List<Value> partition, List<Relation.Key> order, boolean picks) {
    String start = node.path("start").asString();
    String end = node.path("end").asString();
    String ends = start + " " + end;
    if (ends.contains("GROUPS") || ends.matches(".*EXPR_[A-Z]+_RANGE.*")) {
      throw new Untranslatable("a window frame of GROUPS, or of a RANGE with an offset");
    }
    if (ends.contains("RANGE") && !order.isEmpty()) {
      String frame = " RANGE BETWEEN " + edge(start, node) + " AND " + edge(end, node);
      // Spark sorts no further than the keys, so only the frame's very first row can be pinned
      // down.
      if (!picks) {
        return over(partition, order, frame);
      }
      if (!node.path("type").asString().endsWith("FIRST_VALUE")
          || !start.startsWith("UNBOUNDED")
          || node.path("ignore_nulls").asBoolean(false)) {
        throw new Untranslatable(
            "a first or last value in a frame that ends among tied rows (give it a frame of ROWS)");
      }
    }
    if (!ends.contains("ROWS")) {
      return picks
          ? over(
              partition,
              Relation.both(order, rows.order()),
              " ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING")
          : " OVER (" + Relation.clause("PARTITION BY ", partition) + ")";
    }
    return over(
        partition,
        Relation.both(order, rows.order()),
        " ROWS BETWEEN "
            + edge(start, node.path("start_expr"))
            + " AND "
            + edge(end, node.path("end_expr")));
  }

  private String edge(String kind, JsonNode offset) {
    if (kind.startsWith("EXPR_")) {
      return count(offset) + (kind.contains("PRECEDING") ? " PRECEDING" : " FOLLOWING");
    }
    return kind.startsWith("CURRENT") ? "CURRENT ROW" : kind.replace('_', ' ');
  }

  private String count(JsonNode node) {
    String number = scalars.of(node).constant();
    if (number == null || !number.matches("\\d{1,9}")) {
      throw new Untranslatable("a window's offset that is no constant from 0 up");
    }
    return number;
  }

  private static String over(List<?> partition, List<Relation.Key> order, String frame) {
    return " OVER ("
        + Relation.clause("PARTITION BY ", partition)
        + (order.isEmpty() ? " ORDER BY true" : Relation.clause(" ORDER BY ", order))
        + frame
        + ")";
  }
}
