package dev.assay.engine.expr;

import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Reading;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The columns that a name can mean at some place in contract SQL.
 *
 * @param relations what FROM names here, by alias
 * @param hidden names that mean something else here, such as a lambda's parameter
 * @param tables what a FROM could name, in lower case
 */
record Scope(
    @Nullable Scope outer,
    Map<String, Relation> relations,
    Set<String> hidden,
    Map<String, Relation> tables) {

  /** A column, and the struct fields that are taken from it. */
  record Found(Slot slot, Table table, boolean own, List<String> fields, Scope scope) {
    Use use(@Nullable Reading reading, Term value) {
      return new Use(slot, table, own, reading, value, false);
    }
  }

  /** The outermost scope of a query. The tables called {@code own} are the stage's rows. */
  static Scope ofQuery(Map<String, Table> tables, List<String> own) {
    Map<String, Relation> all = new LinkedHashMap<>();
    tables.forEach((name, table) -> all.put(name, Relation.of(table, own.contains(name))));
    return new Scope(null, Map.of(), Set.of(), all);
  }

  /** That of an expression, in which those names also stand for the current row. */
  static Scope ofRow(Map<String, Table> tables, List<String> own) {
    Map<String, Relation> all = ofQuery(tables, own).tables;
    Map<String, Relation> row = new LinkedHashMap<>(all);
    row.keySet().retainAll(own);
    return new Scope(null, row, Set.of(), all);
  }

  Scope hiding(Collection<String> names) {
    Set<String> all = new HashSet<>(hidden);
    names.forEach(name -> all.add(Names.fold(name)));
    return new Scope(outer, relations, all, tables);
  }

  Scope hidingNothing() {
    return new Scope(outer, relations, Set.of(), tables);
  }

  /** With one more part of a WITH. */
  Scope with(JsonNode part) {
    JsonNode value = part.path("value");
    Map<String, Relation> more = new HashMap<>(tables);
    more.put(
        Names.fold(Trees.text(part, "key")),
        value.path("aliases").isEmpty()
            ? Relation.of(value.path("query_node"), this)
            : Relation.UNKNOWN);
    return new Scope(outer, relations, hidden, more);
  }

  /** The scope inside a query, which sees what its FROM names. */
  Scope inside(JsonNode query) {
    Scope around = this;
    for (JsonNode part : query.path("cte_map").path("map")) {
      around = around.with(part);
    }
    Map<String, Relation> from = new LinkedHashMap<>();
    for (JsonNode table : joined(query.path("from_table"))) {
      String alias = aliasOf(table);
      from.put(alias.isEmpty() ? "(" + from.size() + ")" : alias, around.relationOf(table));
    }
    return new Scope(this, from, Set.of(), around.tables);
  }

  /** The tables of a FROM clause. */
  static List<JsonNode> joined(JsonNode from) {
    return switch (Trees.typeOf(from)) {
      case "JOIN" ->
          Stream.of("left", "right").flatMap(side -> joined(from.path(side)).stream()).toList();
      case "EMPTY", "" -> List.of();
      default -> List.of(from);
    };
  }

  static String aliasOf(JsonNode table) {
    String alias = Trees.text(table, "alias");
    return Names.fold(alias.isEmpty() ? Trees.text(table, "table_name") : alias);
  }

  Optional<Found> find(JsonNode reference) {
    List<String> names = Trees.names(reference);
    if (names.isEmpty() || hidden.contains(Names.fold(names.getFirst()))) {
      return Optional.empty();
    }
    Relation qualified = names.size() > 1 ? relations.get(Names.fold(names.getFirst())) : null;
    if (qualified != null) {
      return in(qualified, names.subList(1, names.size()));
    }
    Optional<Found> own =
        relations.values().stream().flatMap(relation -> in(relation, names).stream()).findFirst();
    boolean mayBeHere = !relations.values().stream().allMatch(Relation::complete);
    return own.isPresent() || mayBeHere || outer == null ? own : outer.find(reference);
  }

  private Relation relationOf(JsonNode table) {
    if (!table.path("column_name_alias").isEmpty()) {
      return Relation.UNKNOWN;
    }
    return switch (Trees.typeOf(table)) {
      case "BASE_TABLE" -> tables.getOrDefault(Trees.table(table), Relation.UNKNOWN);
      case "SUBQUERY" -> Relation.of(table.path("subquery").path("node"), this);
      default -> Relation.UNKNOWN;
    };
  }

  private Optional<Found> in(Relation relation, List<String> names) {
    return relation
        .find(names.getFirst())
        .map(
            column ->
                new Found(
                    column.slot(),
                    column.table(),
                    column.own(),
                    names.subList(1, names.size()),
                    this));
  }
}
