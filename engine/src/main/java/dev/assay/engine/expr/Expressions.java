package dev.assay.engine.expr;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.SqlError;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import dev.assay.engine.yaml.Scalar;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Binds contract SQL to a stage's rows and links. Whatever is wrong is a {@link Failure} at its
 * span.
 */
public final class Expressions {
  public static final String SOURCE = "source";

  private static final Pattern CLOCK =
      Pattern.compile("(?i)\\b((now|today|age|ago)\\s*\\(|current_(date|time)|localtime)");

  private final Dialect dialect;
  private final @Nullable String dataset;
  private final Map<String, Table> links;
  private final Instant now;

  /** {@code now} dates the results of SQL that reads the clock, so that none is cached for ever. */
  public Expressions(
      Dialect dialect, @Nullable String dataset, Map<String, Table> links, Instant now) {
    this.dialect = dialect;
    this.dataset = dataset;
    this.links = links;
    this.now = now;
  }

  /** How to read text so that it compares with a column of this SQL type. */
  public static Optional<Reading> readingLike(String sqlType) {
    return FieldType.parse(sqlType)
        .or(() -> Kinds.ofSql(sqlType).map(FieldType::of))
        .map(Reading::of);
  }

  /** A value written in the contract, in the type of the column that it goes into. */
  public Term constant(Scalar value, String sqlType) {
    if (value.isNull()) {
      return Term.nothing(sqlType);
    }
    Term text = Term.text(value.text());
    Term typed =
        readingLike(sqlType).map(reading -> Conversion.convert(text, reading)).orElse(text);
    if (!dialect.holds(Terms.inline(typed, text, text.sql()) + " IS NOT NULL")) {
      throw Failure.contract(
          "\"%s\" does not fit a column of type %s.".formatted(value.text(), sqlType),
          value.span());
    }
    return typed;
  }

  /** A term of whatever type its SQL gives. */
  public Term term(String sql, Collection<Term> inputs, Span span) {
    String columns =
        inputs.stream()
            .distinct()
            .map(input -> ", NULL::" + input.type() + " AS " + input)
            .collect(joining());
    return Term.of(
        typesOf("SELECT " + sql + " FROM (SELECT 1" + columns + ")", span).getFirst(), sql, inputs);
  }

  /** The column types of a query that Assay wrote for the step at {@code span}. */
  public List<String> typesOf(String query, Span span) {
    try {
      return dialect.describe(query).stream().map(Column::type).toList();
    } catch (SqlError error) {
      throw Failure.contract(BindErrors.plain(error), span);
    }
  }

  public boolean isForSpark() {
    return dialect.isForSpark();
  }

  public Instant now() {
    return now;
  }

  Dialect dialect() {
    return dialect;
  }

  /** An expression that must be true or false for each row. */
  public Formula condition(SqlText sql, Table table) {
    Formula formula = formula(sql, table, Need.of(FieldType.Kind.BOOLEAN));
    if (!formula.type().equals(Sql.BOOLEAN)) {
      throw Failure.contract(
          "This gives a value of type %s, not true or false. Compare it with something."
              .formatted(formula.type()),
          sql.span());
    }
    return formula;
  }

  /** An expression that gives a value for each row. */
  public Formula value(SqlText sql, Table table) {
    return formula(sql, table, Need.TEXT);
  }

  /** A whole query. */
  public Statement query(SqlText sql, Table table) {
    Map<String, Table> tables = tables(table);
    return new Statement(this, Parsed.query(sql, dialect, tables.keySet()), table, tables);
  }

  /** A query, or a bare aggregate over the table. */
  public Statement measure(SqlText sql, Table table) {
    if (Parsed.isQuery(sql)) {
      return query(sql, table);
    }
    Map<String, Table> tables = tables(table);
    Parsed bare = Parsed.expression(sql, dialect, tables.keySet());
    ObjectNode query = Trees.select(bare.root());
    // A measure that is all subquery would otherwise come once per row.
    if (!Trees.classOf(bare.root()).equals("SUBQUERY")) {
      query.set("from_table", dialect.parse("FROM " + SOURCE).at("/statements/0/node/from_table"));
    }
    return new Statement(this, new Parsed(sql, query, bare.shift()), table, tables);
  }

  private Formula formula(SqlText sql, Table table, Need need) {
    Map<String, Table> tables = tables(table);
    Parsed parsed = Parsed.expression(sql, dialect, tables.keySet());
    Parsed written = parsed.copy();
    Splices splices = new Splices(dialect);
    Typing typing = new Typing(parsed, dialect, splices, table);
    typing.visit(parsed.root(), need, Scope.ofRow(tables, ownNames()));

    String printed = dated(splices.printExpression(parsed.root()), sql);
    List<Term> inputs = typing.inputs().stream().distinct().toList();
    boolean local = typing.hoisted().isEmpty();
    List<Slot> named =
        local ? List.of() : typing.uses().stream().filter(Use::own).map(Use::slot).toList();
    Query.Input row = Query.Input.of(Splices.RESERVED + "_rows", table.rows(), inputs).with(named);
    String parts =
        IntStream.range(0, typing.hoisted().size())
            .mapToObj(i -> ", " + typing.hoisted().get(i) + " AS " + Typing.hoistedName(i))
            .collect(joining());
    Query rows =
        new Query(
            "SELECT *" + parts + " FROM " + row.name() + " AS " + SOURCE,
            Stream.concat(Stream.of(row), inputs(written.root(), tables).stream()).toList(),
            sql.span());
    Query probe =
        new Query(
            "SELECT TRY(" + printed + ") FROM (" + rows.sql() + ")", rows.inputs(), sql.span());
    String type = describe(probe, written, tables).getFirst().type();
    return new Formula(
        table,
        printed,
        type,
        inputs,
        local ? null : rows,
        List.copyOf(typing.uses()),
        readsOtherRows(written.root()),
        hidesNulls(written.root()),
        Kinds.copies(written.root()),
        sql.span());
  }

  private boolean readsOtherRows(JsonNode expression) {
    List<String> own = ownNames();
    return Trees.all(expression).stream()
        .anyMatch(node -> Trees.classOf(node).equals("WINDOW") || own.contains(Trees.table(node)));
  }

  private static boolean hidesNulls(JsonNode expression) {
    return Trees.all(expression).stream()
        .anyMatch(
            node ->
                Trees.typeOf(node)
                        .matches(
                            "CASE_EXPR|OPERATOR_(COALESCE|IS_.*NULL)|COMPARE_.*DISTINCT_FROM|SUBQUERY")
                    || Trees.function(node).matches("greatest|least|concat.*"));
  }

  String dated(String printed, SqlText written) {
    return readsClock(written) ? printed + " /* " + now + " */" : printed;
  }

  static boolean readsClock(SqlText sql) {
    return CLOCK.matcher(sql.text()).find();
  }

  /** The tables that a tree names, as a query's inputs. */
  static List<Query.Input> inputs(JsonNode tree, Map<String, Table> tables) {
    return Trees.all(tree).stream()
        .map(node -> Trees.table(node))
        .distinct()
        .flatMap(
            name ->
                Stream.ofNullable(tables.get(name)).map(table -> Query.Input.named(name, table)))
        .toList();
  }

  List<Column> describe(Query query, Parsed written, Map<String, Table> tables) {
    try {
      return dialect.describe(query.withoutRows());
    } catch (SqlError error) {
      throw BindErrors.explain(error, written, tables);
    }
  }

  private Map<String, Table> tables(Table table) {
    Map<String, Table> tables = new LinkedHashMap<>();
    ownNames().forEach(name -> tables.put(name, table));
    links.forEach((name, link) -> tables.putIfAbsent(Names.fold(name), link));
    return tables;
  }

  List<String> ownNames() {
    return Stream.concat(Stream.of(SOURCE), Stream.ofNullable(dataset).map(Names::fold))
        .distinct()
        .toList();
  }
}
