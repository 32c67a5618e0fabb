package dev.assay.engine.expr;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads and builds parse trees, in the form of DuckDB's {@code json_serialize_sql}. */
final class Trees {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private Trees() {}

  /** An expression's class, such as COLUMN_REF; empty for anything else. */
  static String classOf(JsonNode node) {
    return text(node, "class");
  }

  static String typeOf(JsonNode node) {
    return text(node, "type");
  }

  static String text(JsonNode node, String field) {
    return node.path(field).isString() ? node.path(field).stringValue() : "";
  }

  static boolean isExpression(JsonNode node) {
    return node.has("class");
  }

  static boolean isQuery(JsonNode node) {
    return node.has("cte_map");
  }

  static boolean isDistinct(JsonNode query) {
    return query
        .path("modifiers")
        .valueStream()
        .anyMatch(modifier -> modifier.has("distinct_on_targets"));
  }

  static boolean groupsByAll(JsonNode query) {
    return !text(query, "aggregate_handling").equals("STANDARD_HANDLING");
  }

  /** The name of a table in FROM, folded; empty for anything else. */
  static String table(JsonNode node) {
    return Names.fold(text(node, "table_name"));
  }

  /** The name of a called function, in lower case; empty for anything else. */
  static String function(JsonNode node) {
    return text(node, "function_name").toLowerCase(Locale.ROOT);
  }

  static List<JsonNode> arguments(JsonNode call) {
    return call.path("arguments")
        .valueStream()
        .map(argument -> argument.path("expression"))
        .toList();
  }

  static List<JsonNode> items(JsonNode node, String field) {
    return node.path(field).valueStream().toList();
  }

  /** The parts of a column reference; none for anything else. */
  static List<String> names(JsonNode node) {
    return node.path("column_names").valueStream().map(JsonNode::stringValue).toList();
  }

  static Optional<String> stringLiteral(JsonNode node) {
    JsonNode literal = node.path("literal");
    return text(literal, "kind").equals("STRING")
        ? Optional.of(text(literal, "text"))
        : Optional.empty();
  }

  /** Every object of the tree, parents first. */
  static List<JsonNode> all(JsonNode root) {
    List<JsonNode> found = new ArrayList<>();
    collect(root, found);
    return found;
  }

  private static void collect(JsonNode node, List<JsonNode> found) {
    if (node.isObject()) {
      found.add(node);
    }
    node.values().forEach(child -> collect(child, found));
  }

  static ObjectNode column(String... names) {
    ObjectNode node = expression("COLUMN_REF", "COLUMN_REF");
    Stream.of(names).forEach(node.putArray("column_names")::add);
    return node;
  }

  static ObjectNode operator(String type, List<JsonNode> children) {
    ObjectNode node = expression("OPERATOR", type);
    node.putArray("children").addAll(children);
    return node;
  }

  static ObjectNode ordering(JsonNode like, JsonNode expression) {
    return ((ObjectNode) like.deepCopy()).set("expression", expression);
  }

  static void rename(JsonNode call, String function) {
    ((ObjectNode) call)
        .put("function_name", function)
        .putObject("qualified_name")
        .putArray("path")
        .add(function);
  }

  static void addArgument(JsonNode call, JsonNode argument) {
    ((ArrayNode) call.path("arguments")).addObject().put("name", "").set("expression", argument);
  }

  /** Makes a node another expression, in place and under its alias. */
  static void replace(JsonNode node, ObjectNode other) {
    String alias = text(node, "alias");
    ((ObjectNode) node).removeAll().setAll(other).put("alias", alias);
  }

  /** The query {@code SELECT expression}. */
  static ObjectNode select(JsonNode expression) {
    ObjectNode query =
        NODES
            .objectNode()
            .put("type", "SELECT_NODE")
            .put("aggregate_handling", "STANDARD_HANDLING");
    query.putArray("modifiers");
    query.putObject("cte_map").putArray("map");
    query.putObject("from_table").put("type", "EMPTY");
    query.putArray("select_list").add(((ObjectNode) expression.deepCopy()).put("alias", ""));
    return query;
  }

  private static ObjectNode expression(String kind, String type) {
    return NODES.objectNode().put("class", kind).put("type", type).put("alias", "");
  }
}
