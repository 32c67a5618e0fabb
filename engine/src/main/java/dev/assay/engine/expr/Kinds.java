package dev.assay.engine.expr;

import dev.assay.engine.types.FieldType.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Tells from an expression's form what kind of value it gives, and what a function takes. */
final class Kinds {
  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "//", "%", "**", "^");
  private static final Set<String> NUMERIC_AGGREGATES =
      words(
          "sum fsum avg mean median product stddev stddev_pop stddev_samp variance var_pop var_samp corr quantile quantile_cont quantile_disc approx_quantile mad");
  private static final Set<String> NUMERIC_SCALARS =
      words(
          "abs round round_even ceil ceiling floor trunc sign sqrt cbrt ln log log2 log10 exp pow power mod isnan isinf isfinite");
  private static final Set<String> DATE_PARTS =
      words(
          "year quarter month week weekofyear day dayofmonth dayofweek isodow dayofyear hour minute second epoch date_part datepart date_diff datediff date_sub");
  private static final Set<String> OTHER_TEMPORAL =
      words("date_trunc datetrunc strftime dayname monthname last_day age date_add");
  private static final Set<String> COUNTING =
      words("count count_star count_if length len strlen strpos instr row_number rank dense_rank");
  private static final Set<String> MOMENTS =
      words("now current_timestamp localtimestamp strptime try_strptime date_trunc to_timestamp");
  private static final Set<String> DAYS = words("current_date today make_date last_day");
  private static final Pattern INTERVAL =
      Pattern.compile("to_(years|quarters|months|weeks|days|hours|minutes|seconds|m\\w+seconds)");

  /** Functions whose result is one of their arguments. */
  static final Set<String> PICKING = words("min max greatest least");

  private Kinds() {}

  static boolean isArithmetic(String function) {
    return ARITHMETIC.contains(function);
  }

  static boolean isNumericAggregate(String function) {
    return NUMERIC_AGGREGATES.contains(function);
  }

  /** What a function needs of a column that it is given. */
  static Optional<Kind> takenBy(String function) {
    if (NUMERIC_SCALARS.contains(function) || NUMERIC_AGGREGATES.contains(function)) {
      return Optional.of(Kind.FLOAT);
    }
    return DATE_PARTS.contains(function) || OTHER_TEMPORAL.contains(function)
        ? Optional.of(Kind.TIMESTAMP)
        : Optional.empty();
  }

  static boolean takesText(String function) {
    return function.matches(
        "regexp_\\w+|!?~~\\*?|length|[lr]?trim|lower|upper|substr(ing)?|left|right|[lr]pad|starts_with|ends_with");
  }

  /** Whether an expression can hand on a column's whole value, so that its mask must go along. */
  static boolean copies(JsonNode node) {
    String name = Trees.function(node);
    boolean keeps =
        name.matches(
            "[lr]?trim|lower|upper|concat(_ws)?|\\|\\||list(_\\w+)?|array_agg|string_agg|min|max|first|last|any_value|arg_m\\w+|nullif|lag|lead");
    return switch (Trees.classOf(node)) {
      case "COLUMN_REF" -> true;
      case "CAST" -> copies(node.path("child"));
      default ->
          (keeps ? Trees.arguments(node) : alternatives(node)).stream().anyMatch(Kinds::copies);
    };
  }

  static boolean givesText(String function) {
    return function.matches(
        "[lr]?trim|replace|translate|substr(ing)?|left|right|lower|upper|split_part|regexp_(extract|replace)|->>|json_extract_string");
  }

  static boolean isInterval(JsonNode node) {
    return INTERVAL.matcher(Trees.function(node)).matches()
        || Trees.text(node.path("type_expr"), "type_name").equalsIgnoreCase("INTERVAL");
  }

  static boolean isTemporal(Kind kind) {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_TZ;
  }

  /**
   * The kind of an expression's value, unless it is text or cannot be told.
   *
   * @param declared whether a column that is still text counts as its declared type
   */
  static Optional<Kind> of(JsonNode node, Scope scope, boolean declared) {
    return switch (Trees.classOf(node)) {
      case "CONSTANT" -> ofSql(Trees.text(node.path("literal"), "kind"));
      case "CAST" -> ofSql(Trees.text(node.path("type_expr"), "type_name"));
      case "COLUMN_REF" -> ofColumn(node, scope, declared);
      case "FUNCTION", "WINDOW" -> ofCall(node, scope, declared);
      case "CASE", "OPERATOR" -> firstOf(alternatives(node), scope, declared);
      case "SUBQUERY" ->
          Trees.text(node, "subquery_type").equals("SCALAR")
              ? ofSelected(node, scope)
              : Optional.empty();
      default -> Optional.empty();
    };
  }

  static Optional<Kind> firstOf(List<JsonNode> nodes, Scope scope, boolean declared) {
    return nodes.stream().flatMap(node -> of(node, scope, declared).stream()).findFirst();
  }

  /** The kind of a subquery's column. */
  static Optional<Kind> ofSelected(JsonNode subquery, Scope scope) {
    JsonNode query = subquery.path("subquery").path("node");
    return of(query.path("select_list").path(0), scope.inside(query), true);
  }

  /** The values of which a CASE or a COALESCE gives one. */
  static List<JsonNode> alternatives(JsonNode node) {
    if (Trees.classOf(node).equals("CASE")) {
      return Stream.concat(
              node.path("case_checks").valueStream().map(check -> check.path("then_expr")),
              Stream.of(node.path("else_expr")))
          .toList();
    }
    return Trees.typeOf(node).equals("OPERATOR_COALESCE")
        ? Trees.items(node, "children")
        : List.of();
  }

  static Optional<Kind> ofSql(String type) {
    String name = type.toUpperCase(Locale.ROOT);
    if (name.matches("U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER")) {
      return Optional.of(Kind.INTEGER);
    }
    if (name.matches("DOUBLE|FLOAT|NUMERIC|DECIMAL(\\(.*\\))?")) {
      return Optional.of(Kind.FLOAT);
    }
    if (name.matches("TIMESTAMP[A-Z_ ]*")) {
      return Optional.of(Kind.TIMESTAMP);
    }
    return name.equals("DATE") || name.equals("BOOLEAN")
        ? Optional.of(Kind.valueOf(name))
        : Optional.empty();
  }

  private static Optional<Kind> ofColumn(JsonNode node, Scope scope, boolean declared) {
    Optional<Scope.Found> found = scope.find(node);
    if (found.isEmpty()) {
      return ofClock(Trees.names(node).getLast().toLowerCase(Locale.ROOT));
    }
    return found
        .filter(column -> column.fields().isEmpty())
        .flatMap(column -> ofSql((declared ? column.slot().typed() : column.slot().term()).type()));
  }

  private static Optional<Kind> ofCall(JsonNode call, Scope scope, boolean declared) {
    String name = Trees.function(call);
    List<JsonNode> arguments = Trees.arguments(call);
    if (isArithmetic(name)) {
      List<Kind> moments =
          arguments.stream()
              .flatMap(argument -> of(argument, scope, true).stream())
              .filter(Kinds::isTemporal)
              .toList();
      if (arguments.stream().anyMatch(Kinds::isInterval)) {
        return Optional.of(Kind.TIMESTAMP);
      }
      return Optional.of(
          moments.size() == 1 && name.equals("+")
              ? moments.getFirst()
              : minus(moments, arguments, scope));
    }
    if (PICKING.contains(name) || name.matches("nullif|lag|lead|first_value|last_value")) {
      return firstOf(arguments, scope, declared);
    }
    boolean number =
        COUNTING.contains(name)
            || DATE_PARTS.contains(name)
            || takenBy(name).equals(Optional.of(Kind.FLOAT));
    return number ? Optional.of(Kind.FLOAT) : ofClock(name);
  }

  // A date less a number is a date; less another date, it is a number.
  private static Kind minus(List<Kind> moments, List<JsonNode> operands, Scope scope) {
    boolean lessNumber =
        of(operands.getLast(), scope, true).filter(kind -> !isTemporal(kind)).isPresent();
    return moments.size() == 1 && lessNumber ? moments.getFirst() : Kind.FLOAT;
  }

  static Optional<Kind> ofClock(String name) {
    return DAYS.contains(name)
        ? Optional.of(Kind.DATE)
        : MOMENTS.contains(name) ? Optional.of(Kind.TIMESTAMP) : Optional.empty();
  }

  private static Set<String> words(String list) {
    return Set.of(list.split(" ", -1));
  }
}
