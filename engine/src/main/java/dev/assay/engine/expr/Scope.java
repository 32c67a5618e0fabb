package dev.assay.engine.expr;

import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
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
 * @param relations by alias; one whose columns are not known here has no table
 * @param hidden names that mean something else here, such as a lambda's parameter
 * @param tables what FROM can name, in lower case
 */
record Scope(
    @Nullable Scope outer,
    Map<String, Optional<Table>> relations,
    Set<String> hidden,
    Map<String, Table> tables) {

  /** A column, and the struct fields that are taken from it. */
  record Found(Slot slot, Table table, List<String> fields, Scope scope) {}

  Scope hiding(Collection<String> names) {
    Set<String> all = new HashSet<>(hidden);
    names.forEach(name -> all.add(Names.fold(name)));
    return new Scope(outer, relations, all, tables);
  }

  Scope hidingNothing() {
    return new Scope(outer, relations, Set.of(), tables);
  }

  /** The scope inside a query, which sees what its FROM names. */
  Scope inside(JsonNode query) {
    Map<String, Table> visible = new HashMap<>(tables);
    query
        .path("cte_map")
        .path("map")
        .forEach(named -> visible.remove(Names.fold(Trees.text(named, "key"))));
    Map<String, Optional<Table>> from = new LinkedHashMap<>();
    for (JsonNode table : joined(query.path("from_table"))) {
      boolean known =
          Trees.typeOf(table).equals("BASE_TABLE") && table.path("column_name_alias").isEmpty();
      String name = Names.fold(Trees.text(table, "table_name"));
      from.put(aliasOf(table), known ? Optional.ofNullable(visible.get(name)) : Optional.empty());
    }
    return new Scope(this, from, Set.of(), visible);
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
    Optional<Table> qualified =
        names.size() > 1 ? relations.get(Names.fold(names.getFirst())) : null;
    if (qualified != null) {
      return qualified.flatMap(table -> in(table, names.subList(1, names.size())));
    }
    Optional<Found> own =
        relations.values().stream()
            .flatMap(Optional::stream)
            .flatMap(table -> in(table, names).stream())
            .findFirst();
    boolean mayBeHere = relations.containsValue(Optional.<Table>empty());
    return own.isPresent() || mayBeHere || outer == null ? own : outer.find(reference);
  }

  private Optional<Found> in(Table table, List<String> names) {
    return table
        .find(names.getFirst())
        .map(slot -> new Found(slot, table, names.subList(1, names.size()), this));
  }
}
