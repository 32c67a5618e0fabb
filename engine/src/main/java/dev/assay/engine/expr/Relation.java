package dev.assay.engine.expr;

import static java.util.stream.Collectors.toSet;

import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * What a name in FROM is known to hold: the columns that reach it unchanged from the stage's rows
 * or a link.
 *
 * @param complete whether it has no other columns
 */
record Relation(List<Visible> columns, boolean complete) {
  static final Relation UNKNOWN = new Relation(List.of(), false);

  /** A column of {@code table}, under the name that it has here. */
  record Visible(String name, Slot slot, Table table, boolean own) {}

  static Relation of(Table table, boolean own) {
    return new Relation(
        table.columns().stream().map(slot -> new Visible(slot.name(), slot, table, own)).toList(),
        true);
  }

  /** The result of a subquery or of a part of a WITH. */
  static Relation of(JsonNode query, Scope outer) {
    Scope scope = outer.inside(query);
    List<Visible> columns = new ArrayList<>();
    for (JsonNode item : Trees.items(query, "select_list")) {
      String alias = Trees.text(item, "alias");
      if (Trees.classOf(item).equals("STAR")) {
        columns.addAll(star(item, scope));
      } else {
        scope
            .find(item)
            .filter(found -> found.fields().isEmpty())
            .ifPresent(
                found ->
                    columns.add(
                        new Visible(
                            alias.isEmpty() ? Trees.names(item).getLast() : alias,
                            found.slot(),
                            found.table(),
                            found.own())));
      }
    }
    return new Relation(columns, false);
  }

  Optional<Visible> find(String name) {
    return columns.stream().filter(column -> column.name.equalsIgnoreCase(name)).findFirst();
  }

  private static List<Visible> star(JsonNode star, Scope scope) {
    if (star.path("columns").asBoolean(false)
        || Stream.of("replace_list", "rename_list", "qualified_exclude_list")
            .anyMatch(list -> !star.path(list).isEmpty())) {
      return List.of();
    }
    String of = Names.fold(Trees.text(star, "relation_name"));
    Set<String> excluded =
        star.path("exclude_list")
            .valueStream()
            .map(name -> Names.fold(name.asString()))
            .collect(toSet());
    return scope.relations().entrySet().stream()
        .filter(relation -> of.isEmpty() || of.equals(relation.getKey()))
        .flatMap(relation -> relation.getValue().columns.stream())
        .filter(column -> !excluded.contains(Names.fold(column.name)))
        .toList();
  }
}
