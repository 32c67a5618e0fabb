package dev.assay.spark.dialect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.expr.Dialect;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.Sql;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Has Spark read the files of a batch. DuckDB gives no bound tree for its readers, so they are
 * taken out of the parse tree, and stand-ins are bound in their place.
 */
final class Scans {
  /**
   * A row's place is its file's number, and below it this many bits for where it is in the file.
   */
  private static final int FILE_BITS = 40;

  private static final String ROW = "__assay_row";

  private final Dialect dialect;
  private final Layer.Names names;
  private final Consumer<String> statements;
  private final List<Supplier<Relation>> found;

  /**
   * {@code given} have stand-ins already. {@code statements} hears of what must run before the
   * query.
   */
  Scans(
      Dialect dialect,
      Layer.Names names,
      List<Supplier<Relation>> given,
      Consumer<String> statements) {
    found = new ArrayList<>(given);
    this.dialect = dialect;
    this.names = names;
    this.statements = statements;
  }

  List<Supplier<Relation>> found() {
    return found;
  }

  String withStandIns(String query) {
    JsonNode tree = select(query);
    replaceReaders(tree);
    return dialect.print(tree);
  }

  private void replaceReaders(JsonNode node) {
    String function =
        node.path("type").asString("").equals("TABLE_FUNCTION")
            ? node.path("function").path("function_name").asString("")
            : "";
    if (!function.equals("read_csv") && !function.equals("read_parquet")) {
      node.forEach(this::replaceReaders);
      return;
    }
    ObjectNode all = select("SELECT * FROM t");
    all.set("from_table", node);
    List<Column> columns = new ArrayList<>(dialect.describe(dialect.print(all)));
    all.set("from_table", ((ObjectNode) node).deepCopy().set("column_name_alias", all.arrayNode()));
    Relation rows =
        scan(
            function.equals("read_csv"),
            arguments(node.path("function")),
            dialect.describe(dialect.print(all)));
    columns.add(new Column("file_index", Sql.BIGINT));
    columns.add(new Column("file_row_number", Sql.BIGINT));
    ObjectNode standIn =
        (ObjectNode)
            select("FROM (" + Operators.standIn(found.size(), columns) + ")").path("from_table");
    standIn.set("alias", node.path("alias"));
    found.add(() -> rows);
    ((ObjectNode) node).removeAll().setAll(standIn);
  }

  /** The values of a call's arguments by name. The first has none. */
  private Map<String, JsonNode> arguments(JsonNode call) {
    Map<String, JsonNode> values = new HashMap<>();
    for (JsonNode argument : call.path("arguments")) {
      JsonNode value = argument.path("expression");
      String name = "";
      if (value.path("type").asString().equals("COMPARE_EQUAL")) {
        name = value.path("left").path("column_names").path(0).asString();
        value = value.path("right");
      }
      ObjectNode query = select("SELECT 1");
      query.putArray("select_list").add(value);
      String constant = dialect.print(query).substring("SELECT ".length());
      values.put(
          name,
          JsonMapper.shared().readTree(dialect.value("to_json(" + constant + ")").orElseThrow()));
    }
    return values;
  }

  private Relation scan(boolean csv, Map<String, JsonNode> arguments, List<Column> stored) {
    JsonNode given = requireNonNull(arguments.get(""));
    List<Path> files =
        (given.isArray() ? given.valueStream() : Stream.of(given))
            .map(glob -> Path.of(glob.asString().replaceAll("\\[([*?\\[])]", "$1")))
            .toList();
    List<Type> types = stored.stream().map(column -> Type.named(dialect, column.type())).toList();
    String view = names.next();
    statements.accept(
        "CREATE OR REPLACE TEMPORARY VIEW "
            + view
            + (csv ? csvView(files, arguments, stored) : parquetView(files, arguments)));
    List<String> values =
        arguments.containsKey("schema")
            ? inAnyFile(arguments.get("schema"), files)
            : stored.stream().map(Column::name).map(SparkSql::name).toList();
    Layer layer = names.layer();
    List<Value> columns = new ArrayList<>();
    for (int i = 0; i < stored.size(); i++) {
      columns.add(
          layer.add("CAST(" + values.get(i) + " AS " + types.get(i).spark() + ")", types.get(i)));
    }
    Value file = layer.add(indexOf(files), Type.BIGINT);
    // A task reads one piece of one file, and a piece has fewer rows than bytes.
    Value row =
        layer.add(
            csv ? "input_file_block_start() + (monotonically_increasing_id() & 8589934591)" : ROW,
            Type.BIGINT);
    Layer above = names.layer();
    Value place = above.add("shiftleft(%s, %d) + %s".formatted(file, FILE_BITS, row), Type.BIGINT);
    return above.over(
        new Relation(
            layer.from(view),
            Relation.both(columns, List.of(file, row)),
            List.of(Relation.Key.rising(place.sql())),
            (long) files.size() << FILE_BITS));
  }

  /** A Delta table's columns by their names in the files. One that no file has yet is null. */
  private List<String> inAnyFile(JsonNode schema, List<Path> files) {
    List<Column> present =
        dialect.describe(
            "FROM read_parquet(%s, union_by_name = true, hive_partitioning = false)"
                .formatted(Sql.files(files)));
    return schema.propertyNames().stream()
        .map(
            name ->
                present.stream().anyMatch(column -> column.name().equalsIgnoreCase(name))
                    ? SparkSql.name(name)
                    : "NULL")
        .toList();
  }

  private static String parquetView(List<Path> files, Map<String, JsonNode> arguments) {
    return " AS SELECT *, _metadata.row_index AS %s FROM parquet.%s%s"
        .formatted(
            ROW,
            SparkSql.name(readable(files)),
            arguments.containsKey("schema") ? " WITH ('mergeSchema' = 'true')" : "");
  }

  private static String csvView(
      List<Path> files, Map<String, JsonNode> arguments, List<Column> columns) {
    Function<String, String> text =
        name -> SparkSql.text(requireNonNull(arguments.get(name)).asString());
    // Only a spool has no quotes. Its rows may be short.
    return " (%s) USING csv OPTIONS (path %s, header %s, sep %s, quote %s, escape '\"', maxColumns 100000, mode '%s')"
        .formatted(
            columns.stream()
                .map(column -> SparkSql.name(column.name()) + " STRING")
                .collect(joining(", ")),
            SparkSql.text(readable(files)),
            text.apply("header"),
            text.apply("delim"),
            text.apply("quote"),
            text.apply("quote").equals("''") ? "PERMISSIVE" : "FAILFAST");
  }

  private static String readable(List<Path> files) {
    for (Path file : files) {
      if (String.valueOf(file.getFileName()).matches("[_.].*|.*(:.*|\\._COPYING_)")) {
        throw new Untranslatable(
            "the file " + file.getFileName() + ", which Spark passes over for its name,");
      }
    }
    return SparkSql.files(files);
  }

  private static String indexOf(List<Path> files) {
    if (files.size() == 1) {
      return "0L";
    }
    String addresses =
        files.stream().map(Scans::address).map(SparkSql::text).collect(joining(", "));
    return "coalesce(nullif(array_position(array(%s), input_file_name()), 0), raise_error('Spark read a file that it was not given: ' || input_file_name())) - 1"
        .formatted(addresses);
  }

  private static String address(Path file) {
    try {
      return new URI("file", "", SparkSql.path(file), null, null).toString();
    } catch (URISyntaxException _) {
      throw new Untranslatable("the path " + file);
    }
  }

  private ObjectNode select(String query) {
    return (ObjectNode) dialect.parse(query).path("statements").path(0).path("node");
  }
}
