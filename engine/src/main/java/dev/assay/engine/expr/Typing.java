package dev.assay.engine.expr;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.FieldType.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * Rewrites a tree so that each column is read as its place needs: a declared type where it is
 * compared, sorted or calculated with, text in a text function, and undeclared text as a number or
 * a date where nothing else makes sense.
 */
final class Typing {
  /** Functions whose value differs from call to call. */
  static final Set<String> VOLATILE =
      Set.of("random", "uuid", "uuidv4", "uuidv7", "gen_random_uuid");

  private final Parsed parsed;
  private final Splices splices;
  private final Comparisons comparisons;
  private final List<Use> uses = new ArrayList<>();
  private final List<Term> inputs = new ArrayList<>();
  private final List<String> hoisted = new ArrayList<>();

  /** The one row that an expression is about; null in a query. */
  private final @Nullable Table row;

  private final Set<JsonNode> matched = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean byName;
  private int negations;

  Typing(Parsed parsed, Dialect dialect, Splices splices, @Nullable Table row) {
    this.parsed = parsed;
    this.splices = splices;
    this.row = row;
    comparisons = new Comparisons(parsed, dialect, splices);
    byName = row == null;
  }

  List<Use> uses() {
    return uses;
  }

  /** The terms that the expression now names, outside its hoisted parts. */
  List<Term> inputs() {
    return inputs;
  }

  /**
   * The parts of an expression that look beyond their row. They are computed first, as the columns
   * {@link #hoistedName}, so that what remains can fail for one row alone.
   */
  List<String> hoisted() {
    return hoisted;
  }

  static String hoistedName(int index) {
    return Splices.RESERVED + "_part" + index;
  }

  void query(JsonNode query, Scope outer, Need first) {
    Scope scope = outer.inside(query);
    List<JsonNode> selected = Trees.items(query, "select_list");
    Scope late = scope.hiding(selected.stream().map(item -> Trees.text(item, "alias")).toList());
    for (Map.Entry<String, JsonNode> part : query.properties()) {
      JsonNode value = part.getValue();
      switch (part.getKey()) {
        case "select_list" -> {
          for (int i = 0; i < selected.size(); i++) {
            visit(selected.get(i), i == 0 ? first : Need.TEXT, scope);
          }
        }
        case "where_clause" -> visit(value, Need.of(Kind.BOOLEAN), scope);
        case "having", "qualify" -> visit(value, Need.of(Kind.BOOLEAN), late);
        case "modifiers" ->
            value.forEach(
                modifier -> {
                  if (modifier.has("orders") && !Trees.isDistinct(query)) {
                    order(modifier.path("orders"), late);
                  }
                });
        case "cte_map" -> parts(value.path("map"), outer);
        default -> visit(value, Need.TEXT, scope);
      }
    }
  }

  /** A part of a WITH sees the parts before it, and not the query's own FROM. */
  private void parts(JsonNode parts, Scope outer) {
    Scope scope = outer;
    for (JsonNode part : parts) {
      Scope next = scope.with(part);
      visit(part, Need.TEXT, scope);
      scope = next;
    }
  }

  void visit(JsonNode node, Need need, Scope scope) {
    if (Trees.isQuery(node)) {
      query(node, scope, Need.TEXT);
    } else if (!byName && looksBeyondRow(node)) {
      hoist(node, need, scope);
    } else {
      switch (Trees.classOf(node)) {
        case "COLUMN_REF" -> scope.find(node).ifPresent(found -> column(node, found, need));
        case "COMPARISON" -> comparison(node, scope);
        case "BETWEEN" ->
            compare(
                List.of(node.path("input"), node.path("lower"), node.path("upper")), scope, true);
        case "CONJUNCTION" -> visitAll(Trees.items(node, "children"), Need.of(Kind.BOOLEAN), scope);
        case "OPERATOR" -> operator(node, need, scope);
        case "CASE" -> {
          node.path("case_checks")
              .forEach(check -> visit(check.path("when_expr"), Need.of(Kind.BOOLEAN), scope));
          choose(Kinds.alternatives(node), need, scope);
        }
        case "FUNCTION", "WINDOW" -> {
          call(node, need, scope);
          if (need.kind() != null && Kinds.givesText(Trees.function(node))) {
            readResult(node, need);
          }
        }
        case "SUBQUERY" -> subquery(node, need, scope);
        case "LAMBDA" -> {
          List<String> parameters =
              Trees.all(node.path("lhs")).stream()
                  .flatMap(part -> Trees.names(part).stream())
                  .toList();
          visit(node.path("expr"), Need.TEXT, scope.hiding(parameters));
        }
        default -> visitAll(node.values(), Need.TEXT, scope);
      }
    }
  }

  private static boolean looksBeyondRow(JsonNode node) {
    return Trees.classOf(node).matches("SUBQUERY|WINDOW")
        || VOLATILE.contains(Trees.function(node));
  }

  private void hoist(JsonNode node, Need need, Scope scope) {
    byName = true;
    visit(node, need, scope);
    byName = false;
    // What is worked out for each row on the way in may fail for that row alone, too.
    Stream.concat(Trees.arguments(node).stream().limit(1), Stream.of(node.path("child")))
        .filter(part -> Trees.classOf(part).matches("FUNCTION|CAST|CASE"))
        .filter(part -> Trees.all(part).stream().noneMatch(Typing::looksBeyondRow))
        .forEach(
            part -> Trees.replace(part, Trees.operator("OPERATOR_TRY", List.of(part.deepCopy()))));
    if (Trees.function(node).matches("row_number|lag|lead|ntile") && row != null) {
      // Ties fall as the rows were read, so that a preview and a run agree.
      ((ArrayNode) node.path("orders"))
          .addObject()
          .put("type", "ASCENDING")
          .put("null_order", "ORDER_DEFAULT")
          .set("expression", Trees.column(row.space().id().id()));
    }
    hoisted.add(splices.printExpression(node));
    Trees.replace(node, splices.node(hoistedName(hoisted.size() - 1)));
  }

  private void column(JsonNode node, Scope.Found found, Need need) {
    Slot slot = found.slot();
    Use use = (found.fields().isEmpty() ? need : Need.TEXT).of(found);
    uses.add(matched.contains(node) ? use.asMatched() : use);
    if (!byName) {
      inputs.add(use.value());
      Trees.replace(
          node,
          Trees.column(
              Stream.concat(Stream.of(use.value().id()), found.fields().stream())
                  .toArray(String[]::new)));
    } else if (use.reading() != null) {
      Trees.replace(node, splices.node(read(node, found, use.value())));
    } else if (found.fields().isEmpty() && found.scope().outer() == null) {
      // The row may go by the dataset's name, but is selected as "source".
      Trees.replace(node, Trees.column(Expressions.SOURCE, slot.name()));
    }
  }

  private String read(JsonNode reference, Scope.Found found, Term value) {
    List<String> names =
        found.scope().outer() == null
            ? List.of(Expressions.SOURCE, found.slot().name())
            : Trees.names(reference);
    Term text = found.slot().term();
    return Terms.inline(value, text, names.stream().map(Sql::name).collect(joining(".")));
  }

  /** Undeclared text as a number, by which 9 sorts before 10. */
  private Optional<String> asNumber(JsonNode node, Scope scope) {
    return scope
        .find(node)
        .filter(_ -> Comparisons.isUndeclared(List.of(node), scope))
        .map(found -> read(node, found, Need.comparedAs(Kind.FLOAT).read(found.slot().term())));
  }

  private void comparison(JsonNode node, Scope scope) {
    List<JsonNode> sides = List.of(node.path("left"), node.path("right"));
    boolean ordered = Trees.typeOf(node).matches("COMPARE_(LESS|GREATER).*");
    if (Trees.typeOf(node).equals("COMPARE_EQUAL")) {
      matched.addAll(sides);
    }
    if (ordered
        && sides.stream().allMatch(side -> Comparisons.isUndeclared(List.of(side), scope))) {
      // Two undeclared columns compare as numbers in a row where both are numbers, else as text.
      JsonNode numbers = node.deepCopy();
      int before = uses.size();
      visitAll(List.of(numbers.path("left"), numbers.path("right")), Need.of(Kind.FLOAT), scope);
      uses.subList(before, uses.size()).clear();
      visitAll(sides, Need.TEXT, scope);
      Trees.replace(node, Trees.operator("OPERATOR_COALESCE", List.of(numbers, node.deepCopy())));
    } else {
      compare(sides, scope, ordered);
    }
  }

  private void compare(List<JsonNode> operands, Scope scope, boolean ordered) {
    visitAll(operands, comparisons.need(operands, scope, ordered), scope);
  }

  private void operator(JsonNode node, Need need, Scope scope) {
    List<JsonNode> children = Trees.items(node, "children");
    switch (Trees.typeOf(node)) {
      case "COMPARE_IN", "COMPARE_NOT_IN" -> compare(children, scope, false);
      case "OPERATOR_COALESCE" -> choose(children, need, scope);
      case "OPERATOR_NOT" -> {
        negations++;
        visitAll(children, Need.of(Kind.BOOLEAN), scope);
        negations--;
      }
      default -> visitAll(children, Need.TEXT, scope);
    }
  }

  /**
   * Alternatives share one type: that of whichever has one, else the one that their place needs.
   */
  private void choose(List<JsonNode> alternatives, Need need, Scope scope) {
    visitAll(
        alternatives,
        Need.of(Kinds.firstOf(alternatives, scope, false).map(Comparisons::widened), need),
        scope);
  }

  private void call(JsonNode call, Need need, Scope scope) {
    String name = Trees.function(call);
    List<JsonNode> arguments = Trees.arguments(call);
    if (Kinds.isArithmetic(name)) {
      visitAll(arguments, Need.of(operandKind(name, arguments, scope)), scope);
    } else if (name.matches("min|max") && arguments.size() == 1 && need.kind() == null) {
      extreme(call, arguments.getFirst(), scope);
    } else if (Kinds.PICKING.contains(name)) {
      choose(arguments, need.typed() ? need : Need.ORDER, scope);
    } else if (name.matches("nullif|lag|lead|first_value|last_value|any_value|first|last")
        && !arguments.isEmpty()) {
      int alternatives = name.equals("nullif") ? arguments.size() : 1;
      choose(arguments.subList(0, alternatives), need, scope);
      visitAll(arguments.subList(alternatives, arguments.size()), Need.TEXT, scope);
    } else if (Kinds.takesText(name) && !arguments.isEmpty()) {
      asText(arguments.getFirst(), scope);
      visitAll(arguments.subList(1, arguments.size()), Need.TEXT, scope);
    } else {
      // Inside an aggregate a name is a column again, whatever the results are called.
      visitAll(
          arguments,
          Need.of(Kinds.takenBy(name), Need.TEXT),
          Kinds.isNumericAggregate(name) ? scope.hidingNothing() : scope);
    }
    visitAll(Trees.items(call, "partitions"), Need.ORDER, scope);
    order(
        call.path("orders"),
        scope,
        !Trees.text(call, "start").contains("EXPR") && !Trees.text(call, "end").contains("EXPR"));
    order(call.path("order_bys").path("orders"), scope, !call.path("distinct").asBoolean(false));
    visitAll(List.of(call.path("filter"), call.path("filter_expr")), Need.of(Kind.BOOLEAN), scope);
    if (!byName && call.path("qualified_name").path("path").size() > 1) {
      throw Failure.contract(
          "Write " + name + "(x), with the column inside the brackets.", parsed.spanOf(call));
    }
  }

  /**
   * Text that a function gives is read as strictly as a column's, and raises where it cannot be.
   */
  private void readResult(JsonNode call, Need need) {
    Term text = Term.stored("", "result", Sql.TEXT);
    Term value = need.read(text);
    Term unreadable = Conversion.unreadable(text, value).orElseThrow();
    String sql =
        "CASE WHEN %1$s IS NULL THEN %2$s ELSE CAST('unreadable ' || %1$s AS %3$s) END"
            .formatted(unreadable, value, value.type());
    Trees.replace(
        call,
        splices.node(
            Terms.inline(
                Term.of(value.type(), sql, unreadable, value),
                text,
                splices.printExpression(call))));
  }

  /** A pattern or a length is about a number's or a date's text, too. */
  private void asText(JsonNode argument, Scope scope) {
    boolean typed = argument.has("column_names") && Kinds.of(argument, scope, false).isPresent();
    visit(argument, Need.TEXT, scope);
    if (typed) {
      Trees.replace(
          argument, splices.node("CAST(" + splices.printExpression(argument) + " AS VARCHAR)"));
    }
  }

  private static Kind operandKind(String operator, List<JsonNode> operands, Scope scope) {
    if (operator.matches("[+-]") && operands.stream().anyMatch(Kinds::isInterval)) {
      return Kind.TIMESTAMP;
    }
    return Kinds.firstOf(operands, scope, true)
        .filter(kind -> operator.equals("-") && Kinds.isTemporal(kind))
        .orElse(Kind.FLOAT);
  }

  /** The least or greatest of undeclared text goes by number where it has one, and stays text. */
  private void extreme(JsonNode call, JsonNode argument, Scope scope) {
    Optional<String> number = asNumber(argument, scope);
    visit(argument, Need.ORDER, scope);
    if (number.isPresent()) {
      String text = splices.printExpression(argument);
      Trees.rename(call, "arg_" + Trees.function(call));
      Trees.addArgument(call, splices.node("row(" + number.get() + ", " + text + ")"));
    }
  }

  private void order(JsonNode orders, Scope scope) {
    order(orders, scope, true);
  }

  private void order(JsonNode orders, Scope scope, boolean takesMoreKeys) {
    for (int i = orders.size() - 1; i >= 0; i--) {
      JsonNode key = orders.path(i);
      Optional<String> number = asNumber(key.path("expression"), scope).filter(_ -> takesMoreKeys);
      visit(key.path("expression"), Need.ORDER, scope);
      if (number.isPresent()) {
        ((ArrayNode) orders).insert(i, Trees.ordering(key, splices.node(number.get())));
      }
    }
  }

  private void subquery(JsonNode node, Need need, Scope scope) {
    JsonNode child = node.path("child");
    Need shared = need;
    if (Trees.isExpression(child)) {
      shared =
          Need.of(Kinds.of(child, scope, true).or(() -> Kinds.ofSelected(node, scope)), Need.ORDER);
      visit(child, shared, scope);
      // One null in its list would make NOT IN false for every row.
      if (negations == 0 && Trees.text(node, "comparison_type").equals("COMPARE_EQUAL")) {
        matched.addAll(Trees.items(node.path("subquery").path("node"), "select_list"));
      }
    } else if (!Trees.text(node, "subquery_type").equals("SCALAR")) {
      shared = Need.TEXT;
    }
    query(node.path("subquery").path("node"), scope, shared);
  }

  private void visitAll(Collection<JsonNode> nodes, Need need, Scope scope) {
    List.copyOf(nodes).forEach(node -> visit(node, need, scope));
  }
}
