package dev.assay.spark.dialect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.expr.Dialect;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Translates the expressions over some columns, which a bound tree names by position. */
record Scalars(Dialect dialect, List<Value> columns, int depth, @Nullable Parts parts) {
  private static final Map<String, String> COMPARISONS =
      Map.of(
          "COMPARE_EQUAL", "#1 = #2",
          "COMPARE_NOTEQUAL", "#1 <> #2",
          "COMPARE_LESSTHAN", "#1 < #2",
          "COMPARE_GREATERTHAN", "#1 > #2",
          "COMPARE_LESSTHANOREQUALTO", "#1 <= #2",
          "COMPARE_GREATERTHANOREQUALTO", "#1 >= #2",
          "COMPARE_NOT_DISTINCT_FROM", "#1 <=> #2",
          "COMPARE_DISTINCT_FROM", "NOT (#1 <=> #2)");

  Scalars(Dialect dialect, List<Value> columns) {
    this(dialect, columns, 0, null);
  }

  Value of(JsonNode node) {
    Value value = orInterval(node);
    var _ = value.type().spark();
    return value;
  }

  List<Value> each(JsonNode nodes) {
    return nodes.valueStream().map(this::of).toList();
  }

  /** An interval can only be added to a moment, or taken from one. */
  Value orInterval(JsonNode node) {
    return parts == null
        ? Parts.of(depth, own -> new Scalars(dialect, columns, depth, own).orInterval(node))
        : parts.shortened(translated(node));
  }

  private Value translated(JsonNode node) {
    String kind = node.path("type").asString();
    JsonNode children = node.path("children");
    if (COMPARISONS.containsKey(kind)) {
      return compare(kind, of(children.path(0)), of(children.path(1)));
    }
    return switch (kind) {
      case "BOUND_REF" -> columns.get(node.path("index").asInt());
      case "VALUE_CONSTANT" -> Constants.of(node.path("value"));
      case "OPERATOR_CAST" -> cast(node);
      case "OPERATOR_TRY" -> of(children.path(0)).tried();
      case "OPERATOR_NOT" ->
          Value.strict("(NOT " + of(children.path(0)) + ")", Type.BOOLEAN, each(children));
      case "OPERATOR_IS_NULL" -> test("#1 IS NULL", each(children));
      case "OPERATOR_IS_NOT_NULL" -> test("#1 IS NOT NULL", each(children));
      case "CONJUNCTION_AND" -> test(SparkSql.places(children.size(), " AND "), each(children));
      case "CONJUNCTION_OR" -> test(SparkSql.places(children.size(), " OR "), each(children));
      case "COMPARE_IN" -> among(" IN ", each(children));
      case "COMPARE_NOT_IN" -> among(" NOT IN ", each(children));
      case "COMPARE_BETWEEN" -> between(node);
      case "OPERATOR_COALESCE" -> coalesce(each(children));
      case "CASE_EXPR" -> choice(node);
      case "BOUND_FUNCTION" -> Functions.call(new Call(this, node));
      default -> throw new Untranslatable(words(kind));
    };
  }

  /** The name of a kind of node, for a message. */
  static String words(String kind) {
    return kind.replaceFirst("^(LOGICAL|BOUND|OPERATOR|WINDOW)_", "").replace('_', ' ');
  }

  static Value compare(String kind, Value left, Value right) {
    List<Value> sides = List.of(left, right);
    String sql = SparkSql.fill(requireNonNull(COMPARISONS.get(kind)), left, right);
    if (kind.endsWith("DISTINCT_FROM")) {
      return Value.lenient(sql, Type.BOOLEAN, sides);
    }
    requireFlat(left);
    return Value.strict(sql, Type.BOOLEAN, sides);
  }

  /**
   * The body of a lambda, which sees its parameters, the last one first, and then what it captures.
   */
  Value lambda(JsonNode body, List<Value> parameters, List<Value> captured) {
    return new Scalars(
            dialect,
            Stream.concat(parameters.reversed().stream(), captured.stream()).toList(),
            depth + 1,
            null)
        .of(body);
  }

  static void requireFlat(Value value) {
    if (value.type().isNested()) {
      throw new Untranslatable("a comparison of lists or structs");
    }
  }

  private Value cast(JsonNode node) {
    Value from = of(node.path("children").path(0));
    Type to = Type.of(node.path("return_type"));
    boolean tried = node.path("function_data").path("try_cast").asBoolean(false);
    String written = from.constant();
    if (written != null && from.type().isText() && (to.isMoment() || to.isNumber())) {
      return Constants.read(dialect, written, to, tried);
    }
    return Casts.cast(from, to, tried);
  }

  private static Value test(String template, List<Value> operands) {
    return Value.lenient(SparkSql.fill(template, operands.toArray()), Type.BOOLEAN, operands);
  }

  private static Value among(String operator, List<Value> operands) {
    requireFlat(operands.getFirst());
    String list = operands.stream().skip(1).map(Value::sql).collect(joining(", ", "(", ")"));
    return Value.lenient("(" + operands.getFirst() + operator + list + ")", Type.BOOLEAN, operands);
  }

  private Value between(JsonNode node) {
    List<Value> operands = each(node.path("children"));
    requireFlat(operands.getFirst());
    return test("#1 >= #2 AND #1 <= #3", operands);
  }

  // Here and in a CASE, a branch can fail only in the rows that reach it.
  private static Value coalesce(List<Value> values) {
    String fails = "";
    for (Value value : values.reversed()) {
      fails =
          Value.either(
              value.fails(), fails.isEmpty() ? "" : "(" + value + " IS NULL AND " + fails + ")");
    }
    return Value.failingIf(
        values.stream().map(Value::sql).collect(joining(", ", "coalesce(", ")")),
        values.getFirst().type(),
        fails);
  }

  private Value choice(JsonNode node) {
    StringBuilder sql = new StringBuilder("CASE");
    StringBuilder fails = new StringBuilder("CASE");
    Value otherwise = of(node.path("else_expr"));
    boolean mayFail = !otherwise.fails().isEmpty();
    for (JsonNode check : node.path("case_checks")) {
      Value when = condition(check.path("when_expr"));
      Value then = of(check.path("then_expr"));
      sql.append(" WHEN ").append(when).append(" THEN ").append(then);
      fails.append(when.fails().isEmpty() ? "" : " WHEN " + when.fails() + " THEN true");
      fails
          .append(" WHEN ")
          .append(when)
          .append(" THEN ")
          .append(then.fails().isEmpty() ? "false" : then.fails());
      mayFail |= !when.fails().isEmpty() || !then.fails().isEmpty();
    }
    fails.append(otherwise.fails().isEmpty() ? " END" : " ELSE " + otherwise.fails() + " END");
    return Value.failingIf(
        "(" + sql + " ELSE " + otherwise + " END)",
        Type.of(node.path("return_type")),
        mayFail ? "(" + fails + ")" : "");
  }

  /** Where a condition chooses rows, DuckDB looks no further than the operand that decides. */
  Value condition(JsonNode node) {
    String kind = node.path("type").asString();
    if (!kind.startsWith("CONJUNCTION_")) {
      return of(node);
    }
    return chained(node.path("children").valueStream().toList(), kind.equals("CONJUNCTION_AND"));
  }

  Value all(List<JsonNode> conditions) {
    return chained(conditions, true);
  }

  private Value chained(List<JsonNode> conditions, boolean all) {
    List<Value> operands = conditions.stream().map(this::condition).toList();
    String fails = "";
    for (Value operand : operands.reversed()) {
      String goesOn = operand + (all ? " IS TRUE" : " IS NOT TRUE");
      fails =
          Value.either(
              operand.fails(), fails.isEmpty() ? "" : "(" + goesOn + " AND " + fails + ")");
    }
    return Value.failingIf(
        operands.stream().map(Value::sql).collect(joining(all ? " AND " : " OR ", "(", ")")),
        Type.BOOLEAN,
        fails);
  }
}
