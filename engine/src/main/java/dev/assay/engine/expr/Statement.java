package dev.assay.engine.expr;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.SqlError;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A whole query of the contract, bound to a stage's rows and links. */
public final class Statement {
  private static final String TRACED = Splices.RESERVED + "_traced";
  private static final String ROW = Splices.RESERVED + "_row";
  private static final String FILE = Splices.RESERVED + "_file";

  private final Expressions expressions;
  private final Parsed written;
  private final Table table;
  private final Map<String, Table> tables;
  private final Splices splices;
  private final JsonNode tree;
  private final List<Use> uses;
  private final Query query;
  private final List<Column> columns;

  Statement(Expressions expressions, Parsed parsed, Table table, Map<String, Table> tables) {
    this.expressions = expressions;
    this.table = table;
    this.tables = tables;
    written = parsed.copy();
    tree = parsed.root();
    splices = new Splices(expressions.dialect());
    Typing typing = new Typing(parsed, expressions.dialect(), splices, null);
    typing.query(tree, Scope.ofQuery(tables, expressions.ownNames()), Need.TEXT);
    uses = List.copyOf(typing.uses());
    keepWrittenNames();
    query = queryOf(tree, List.of());
    columns = expressions.describe(query, written, tables);
  }

  public Query query() {
    return query;
  }

  public List<Column> columns() {
    return columns;
  }

  public List<Use> uses() {
    return uses;
  }

  /** Whether it only chooses rows and works out columns, the same way each time. */
  public boolean isRowByRow() {
    boolean plain =
        tree.path("modifiers").isEmpty()
            && !combinesRows()
            && Trees.all(tree).stream()
                .noneMatch(
                    node ->
                        node.hasNonNull("sample")
                            || Typing.VOLATILE.contains(Trees.function(node)));
    return plain && traced(false).isPresent() && !Expressions.readsClock(written.sql());
  }

  /** The names that the query gives to its columns with AS. */
  public List<String> aliases() {
    return selected(written.root()).stream()
        .map(item -> Trees.text(item, "alias"))
        .filter(alias -> !alias.isEmpty())
        .toList();
  }

  /** A column of the result, with what it inherits from the columns that it is made from. */
  public Slot slot(String column) {
    List<JsonNode> items = definitions(column);
    List<Slot> sources = sourcesOf(column, items);
    if (items.isEmpty() && sources.size() == 1 && sources.getFirst().isCalled(column)) {
      return sources.getFirst().named(column);
    }
    boolean copies =
        items.isEmpty()
            ? sources.stream().allMatch(slot -> slot.isCalled(column))
            : items.stream().anyMatch(Kinds::copies);
    return copies
        ? Slot.copied(column, table.file(), sources)
        : Slot.derived(column, table.file(), sources);
  }

  private List<JsonNode> definitions(String column) {
    return Trees.all(written.root()).stream()
        .filter(
            node -> Trees.isExpression(node) && Trees.text(node, "alias").equalsIgnoreCase(column))
        .toList();
  }

  private List<Slot> sourcesOf(String column, List<JsonNode> items) {
    List<Slot> known =
        query.inputs().stream()
            .flatMap(input -> requireNonNull(tables.get(input.name())).columns().stream())
            .toList();
    boolean direct =
        Scope.joined(written.root().path("from_table")).stream()
            .allMatch(from -> tables.containsKey(Trees.table(from)));
    List<Slot> same = known.stream().filter(slot -> slot.isCalled(column)).toList();
    if (items.isEmpty() && !same.isEmpty()) {
      return same;
    }
    // Through a WITH or a subquery, any column that the query names may have gone into it.
    Set<String> named =
        (direct && !items.isEmpty() && written.root().has("select_list")
                ? items
                : List.of(written.root()))
            .stream()
                .flatMap(item -> Trees.all(item).stream())
                .flatMap(node -> Trees.names(node).stream())
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(toSet());
    return known.stream()
        .filter(slot -> named.contains(slot.name().toLowerCase(Locale.ROOT)))
        .toList();
  }

  /**
   * The query with two more columns at its end: the number and the file of the row that each result
   * came from, or of the first such row. Empty where adding them could change the result.
   */
  public Optional<Query> traced() {
    return traced(false).or(() -> traced(true));
  }

  private Optional<Query> traced(boolean grouped) {
    JsonNode copy = tree.deepCopy();
    JsonNode own = ownTable(copy).orElse(null);
    if (own == null
        || seesWholeRows(copy, Scope.aliasOf(own))
        || (Trees.groupsByAll(copy) && !grouped)) {
      return Optional.empty();
    }
    selectOrigin(copy, (ObjectNode) own, grouped);
    Query.Input input =
        Query.Input.named(TRACED, table)
            .with(
                List.of(
                    Slot.read(ROW, table.space().id(), false),
                    Slot.read(FILE, table.file(), false)));
    Query traced = queryOf(copy, List.of(input));
    try {
      if (expressions.dialect().describe(traced.withoutRows()).size() != columns.size() + 2) {
        return Optional.empty();
      }
    } catch (SqlError _) {
      return Optional.empty();
    }
    // Joins and groups give their rows in any order. The source's order makes every run alike.
    boolean sorted =
        tree.path("modifiers").valueStream().anyMatch(modifier -> modifier.has("orders"));
    String sql =
        (grouped || combinesRows()) && !sorted
            ? "FROM (" + traced.sql() + ") ORDER BY " + ROW + "_out"
            : traced.sql();
    return Optional.of(new Query(sql, traced.inputs(), traced.blame()));
  }

  private boolean combinesRows() {
    return Trees.all(tree).stream()
        .anyMatch(node -> Trees.typeOf(node).matches("JOIN|SUBQUERY|WINDOW_.*"));
  }

  /** Where the query's FROM names the stage's rows themselves, and no WITH of their name. */
  private Optional<JsonNode> ownTable(JsonNode select) {
    Map<String, Relation> relations =
        Scope.ofQuery(tables, expressions.ownNames()).inside(select).relations();
    return Scope.joined(select.path("from_table")).stream()
        .filter(from -> expressions.ownNames().contains(Trees.table(from)))
        .filter(from -> relations.getOrDefault(Scope.aliasOf(from), Relation.UNKNOWN).complete())
        .findFirst();
  }

  /** Has {@code own} read the rows with their number and file, and selects those two last. */
  private void selectOrigin(JsonNode select, ObjectNode own, boolean grouped) {
    String alias = Scope.aliasOf(own);
    own.put("alias", alias)
        .put("table_name", TRACED)
        .putObject("qualified_name")
        .putArray("path")
        .add(TRACED);
    for (JsonNode item : selected(select)) {
      String of = Names.fold(Trees.text(item, "relation_name"));
      if (Trees.classOf(item).equals("STAR") && (of.isEmpty() || of.equals(alias))) {
        ((ArrayNode) item.path("exclude_list")).add(ROW).add(FILE);
      }
    }
    String row = Sql.name(alias) + "." + ROW;
    String file = Sql.name(alias) + "." + FILE;
    ((ArrayNode) select.path("select_list"))
        .add(splices.node(grouped ? "min(" + row + ")" : row).put("alias", ROW + "_out"))
        .add(
            splices
                .node(grouped ? "arg_min(" + file + ", " + row + ")" : file)
                .put("alias", FILE + "_out"));
  }

  /** Whether the query would notice two more columns in the table. */
  private static boolean seesWholeRows(JsonNode query, String alias) {
    List<JsonNode> top = selected(query);
    return Trees.isDistinct(query)
        || Trees.all(query.path("select_list")).stream()
            .anyMatch(
                node ->
                    Trees.classOf(node).equals("STAR")
                        && (node.path("columns").asBoolean(false) || !top.contains(node)))
        || Trees.all(query).stream()
            .anyMatch(
                node ->
                    Trees.names(node).stream().map(Names::fold).toList().equals(List.of(alias)));
  }

  // A column without AS is named after its expression, which must not show the conversions put into
  // it.
  private void keepWrittenNames() {
    List<JsonNode> before = selected(written.root());
    List<JsonNode> after = selected(tree);
    for (int i = 0; i < after.size(); i++) {
      JsonNode item = before.get(i);
      if (!item.equals(after.get(i))
          && Trees.text(item, "alias").isEmpty()
          && !Trees.classOf(item).equals("STAR")) {
        ((ObjectNode) after.get(i)).put("alias", splices.printExpression(item));
      }
    }
  }

  private Query queryOf(JsonNode node, List<Query.Input> more) {
    return new Query(
        expressions.dated(splices.printQuery(node), written.sql()),
        Stream.concat(Expressions.inputs(node, tables).stream(), more.stream()).toList(),
        written.sql().span());
  }

  private static List<JsonNode> selected(JsonNode query) {
    return Trees.items(query, "select_list");
  }
}
