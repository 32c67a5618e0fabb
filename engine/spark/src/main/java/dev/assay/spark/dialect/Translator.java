package dev.assay.spark.dialect;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.expr.Dialect;
import dev.assay.engine.intake.Batch;
import dev.assay.engine.rel.Query;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.SparkOverride;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Gives terms, queries and batches in Spark's spelling, or throws {@link Untranslatable}. */
public final class Translator {
  private final Dialect dialect;
  private final Layer.Names names = new Layer.Names();
  private final Map<Term, Term> terms = new HashMap<>();
  private final Map<String, Type> types = new HashMap<>();

  public Translator(Dialect dialect) {
    this.dialect = dialect;
  }

  /** A name that nothing else has. */
  public String name() {
    return names.next();
  }

  /** The term under the same id, with Spark's SQL. */
  public Term term(Term term) {
    Term known = terms.get(term);
    if (known == null) {
      known =
          term.isStored()
              ? term
              : new Term(
                  term.id(),
                  sql(term),
                  term.type(),
                  term.inputs().stream().map(this::term).toList());
      terms.put(term, known);
    }
    return known;
  }

  /** The column that holds a term. */
  public Value column(Term term) {
    return Value.of(
        term.id(), types.computeIfAbsent(term.type(), name -> Type.named(dialect, name)));
  }

  public Value flag(String condition) {
    return Value.of(condition, Type.BOOLEAN);
  }

  /**
   * {@code inputs} gives an input's columns and then its flags, and is asked only for those that
   * are used.
   */
  public Relation query(
      Query query, Function<Query.Input, Relation> inputs, Consumer<String> statements) {
    List<String> inOrder = query.inputs().stream().map(Query.Input::name).toList();
    String sql =
        query.render(input -> Operators.standIn(inOrder.indexOf(input.name()), columnsOf(input)));
    return relation(
        sql,
        query.inputs().stream()
            .<Supplier<Relation>>map(input -> () -> inputs.apply(input))
            .toList(),
        statements);
  }

  /** {@code statements} hears of what must run before the rows are selected. */
  public Relation batch(Batch batch, Consumer<String> statements) {
    return relation(batch.select(), List.of(), statements);
  }

  private Relation relation(
      String sql, List<Supplier<Relation>> given, Consumer<String> statements) {
    Scans scans = new Scans(dialect, names, given, statements);
    JsonNode plan = bound(sql.contains("read_") ? scans.withStandIns(sql) : sql);
    return new Operators(dialect, names, scans.found()).of(plan);
  }

  /** A value as DuckDB spells it. */
  public static String text(Value value) {
    return Printing.text(value);
  }

  /** The SQL of one term, over the ids of its inputs. */
  public String sql(Term term) {
    List<Value> inputs = term.inputs().stream().map(this::column).toList();
    Optional<SparkOverride> override = SparkOverride.of(term);
    if (override.isPresent()) {
      return Verbatim.of(override.get(), column(term).type());
    }
    String from =
        term.inputs().stream()
            .map(input -> "NULL::" + input.type() + " AS " + input)
            .collect(joining(", ", " FROM (SELECT ", ")"));
    JsonNode plan =
        bound(
            "SELECT CAST("
                + term.sql()
                + " AS "
                + term.type()
                + ")"
                + (inputs.isEmpty() ? "" : from));
    String below = plan.path("children").path(0).path("type").asString();
    if (!below.matches("LOGICAL_(PROJECTION|DUMMY_SCAN)")) {
      throw new Untranslatable(Scalars.words(below));
    }
    return new Scalars(dialect, inputs).of(plan.path("expressions").path(0)).raising();
  }

  private static List<Column> columnsOf(Query.Input input) {
    List<Column> columns = new ArrayList<>();
    input.columns().forEach((name, term) -> columns.add(new Column(name, term.type())));
    input.flags().keySet().forEach(flag -> columns.add(new Column(flag, Sql.BOOLEAN)));
    return columns;
  }

  private JsonNode bound(String query) {
    JsonNode result = dialect.bind(query);
    if (result.path("error").asBoolean(false)) {
      throw new Untranslatable(
          "this ("
              + result.path("error_message").asString("").lines().findFirst().orElse("")
              + ")");
    }
    return result.path("plans").path(0);
  }
}
