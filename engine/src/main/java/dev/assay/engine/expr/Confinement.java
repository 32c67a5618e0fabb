package dev.assay.engine.expr;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Missing;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Lets contract SQL see its stage's rows and links, and nothing else. Contracts get passed around
 * and are evaluated on opening, so every kind of node must be known to be harmless.
 */
final class Confinement {
  private static final Set<String> QUERIES =
      Set.of("SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE");
  private static final Set<String> EXPRESSIONS =
      Set.of(
          "BETWEEN",
          "CASE",
          "CAST",
          "COLLATE",
          "COLUMN_REF",
          "COMPARISON",
          "CONJUNCTION",
          "CONSTANT",
          "FUNCTION",
          "LAMBDA",
          "OPERATOR",
          "STAR",
          "SUBQUERY",
          "TYPE",
          "WINDOW");
  private static final Set<String> TABLE_FUNCTIONS =
      Set.of("unnest", "range", "generate_series", "json_each", "json_tree");

  /** Scalar functions and macros that reach the database, its settings or its log. */
  static final Pattern INTROSPECTION =
      Pattern.compile(
          "(__|pg_|duckdb_|txid_|current_(?!date$|time$|timestamp$|local)|json_(de)?serialize_).*"
              + "|getenv|getvariable|nextval|currval|setval|setseed|sleep_ms|write_log|stats|vector_type"
              + "|in_search_path|get_block_size|format_type|error");

  private static final String ONLY = "Contract SQL reads only its stage's rows and its links";

  private final Parsed parsed;

  private Confinement(Parsed parsed) {
    this.parsed = parsed;
  }

  /** {@code tables} are the names that may be read, in lower case. */
  static void check(Parsed parsed, Set<String> tables) {
    new Confinement(parsed).visit(parsed.root(), tables);
  }

  private void visit(JsonNode node, Set<String> tables) {
    if (Trees.isQuery(node)) {
      query(node, tables);
      return;
    }
    if (Trees.isExpression(node)) {
      expression(node);
    } else if (node.has("sample")) {
      table(node, tables);
    }
    node.values().forEach(child -> visit(child, tables));
  }

  private void query(JsonNode query, Set<String> outer) {
    if (!QUERIES.contains(Trees.typeOf(query))) {
      throw refused("Contract SQL can only SELECT.", query);
    }
    Set<String> tables = new LinkedHashSet<>(outer);
    for (JsonNode named : query.path("cte_map").path("map")) {
      visit(named.path("value"), tables);
      tables.add(cteName(Trees.text(named, "key"), query));
    }
    for (Map.Entry<String, JsonNode> part : query.properties()) {
      if (part.getKey().equals("right") && query.has("cte_name")) {
        // Only the recursive half sees the name: in the other it would reach a table of the
        // database.
        Set<String> withSelf = new LinkedHashSet<>(tables);
        withSelf.add(cteName(Trees.text(query, "cte_name"), query));
        visit(part.getValue(), withSelf);
      } else if (!part.getKey().equals("cte_map")) {
        visit(part.getValue(), tables);
      }
    }
  }

  // DuckDB opens a file for a table name that looks like one, should the name ever miss its WITH.
  private String cteName(String name, JsonNode query) {
    if (!name.matches("[\\p{L}\\p{N}_ ]+")) {
      throw refused("Name the parts of a WITH with letters, digits and underscores.", query);
    }
    return Names.fold(name);
  }

  private void table(JsonNode table, Set<String> tables) {
    switch (Trees.typeOf(table)) {
      case "EMPTY", "JOIN", "SUBQUERY", "EXPRESSION_LIST", "PIVOT" -> {}
      case "BASE_TABLE" -> {
        String name = Trees.text(table, "table_name");
        if (table.path("qualified_name").path("path").size() != 1
            || name.matches("(?s).*[./\\\\].*")) {
          throw refused(
              ONLY + ": " + String.join(", ", tables) + ". Add other data under links.", table);
        }
        if (!tables.contains(Names.fold(name))) {
          throw Failure.contract(parsed.unknown("table or link", name, table, tables))
              .forWantOf(Missing.Kind.LINK, name);
        }
      }
      case "TABLE_FUNCTION" -> {
        String name = Trees.function(table.path("function"));
        if (!TABLE_FUNCTIONS.contains(name)) {
          throw refused(
              ONLY + ", so it cannot call " + name + ". Add other data under links.", table);
        }
      }
      default -> throw refused(ONLY + ".", table);
    }
  }

  private void expression(JsonNode node) {
    if (!EXPRESSIONS.contains(Trees.classOf(node))) {
      throw refused("Contract SQL takes no parameters, defaults or column positions.", node);
    }
    String name = Trees.function(node);
    if (INTROSPECTION.matcher(name).matches()) {
      throw refused(ONLY + ", so it cannot call " + name + ".", node);
    }
  }

  private Failure refused(String message, JsonNode node) {
    return Failure.contract(message, parsed.spanOf(node));
  }
}
