package dev.assay.engine.flow;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Span;
import dev.assay.engine.expr.Expressions;
import dev.assay.engine.expr.Statement;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the query of a step that makes new rows. The current rows are {@code r}, with each term
 * under its id. Every new row keeps the number of the row that it came from.
 */
public final class Reshape {
  private final Table table;
  private final Expressions expressions;
  private final Span span;
  private final Set<Term> needed = new LinkedHashSet<>();
  private final List<Query.Input> others = new ArrayList<>();
  private final List<Slot> columns = new ArrayList<>();
  private final List<String> selected = new ArrayList<>();
  private boolean lastFilled;
  private @Nullable String count;

  Reshape(Table table, Expressions expressions, Span span) {
    this.table = table;
    this.expressions = expressions;
    this.span = span;
  }

  public Table table() {
    return table;
  }

  /** A term of the current rows, as the query names it. */
  public String of(Term term) {
    needed.add(term);
    return "r." + term;
  }

  /**
   * The same, but a constant is spelt out, which lets a comparison go by the column's dictionary.
   */
  public String compared(Term term) {
    return term.inputs().isEmpty() && !term.isStored() ? term.sql() : of(term);
  }

  public String rowNumber() {
    return "r." + table.space().id();
  }

  public Reshape keep(List<Slot> slots) {
    slots.forEach(slot -> add(slot, of(slot.term())));
    return this;
  }

  /**
   * Adds a column like {@code slot} whose values {@code sql} gives, in place of any of that name.
   */
  public Reshape add(Slot slot, String sql) {
    int at =
        IntStream.range(0, columns.size())
            .filter(i -> columns.get(i).isCalled(slot.name()))
            .findFirst()
            .orElse(-1);
    if (at < 0) {
      columns.add(slot);
      selected.add(sql);
    } else {
      columns.set(at, slot);
      selected.set(at, sql);
    }
    return this;
  }

  public Reshape using(List<Query.Input> inputs) {
    others.addAll(inputs);
    return this;
  }

  /** Leaves out the new rows in which the column that was added last is null. */
  public Reshape whereLastIsFilled() {
    lastFilled = true;
    return this;
  }

  /**
   * Rows that each come from one current row, and so keep their order. {@code each} is how many
   * come from it.
   */
  public Table eachRow(Term each) {
    count = "SELECT coalesce(sum(" + of(each) + "), 0)::BIGINT FROM r";
    return build(rowNumber(), "%s", "FROM r", "", true);
  }

  /**
   * Rows that come from a join, in the order of the current ones.
   *
   * @param join follows "FROM r"
   * @param order decides among the rows that come from one current row
   * @param repeatable whether the query gives the same rows each time
   */
  public Table joined(String join, String order, boolean repeatable) {
    return build(rowNumber(), "%s", "FROM r " + join, " ORDER BY 1, " + order, repeatable);
  }

  /** One row for each value of the key, in the order in which they first appear. */
  public Table groupBy(List<Slot> key) {
    String terms = key.stream().map(slot -> of(slot.term())).collect(joining(", "));
    return build(
        "min(" + rowNumber() + ")",
        "arg_min(%s, " + rowNumber() + ")",
        "FROM r " + (key.isEmpty() ? "" : "GROUP BY " + terms),
        " ORDER BY 1",
        false);
  }

  /** The rows of a query of the contract. */
  public Table result(Statement statement) {
    List<Column> given = statement.columns();
    List<String> names = IntStream.range(0, given.size()).mapToObj(i -> "c" + i).toList();
    for (int i = 0; i < given.size(); i++) {
      add(statement.slot(meantName(given.get(i).name(), statement)), "c" + i);
    }
    Optional<Query> traced = statement.traced();
    Query query = traced.orElse(statement.query());
    String from =
        "FROM (%s) AS result(%s%s)"
            .formatted(
                query.sql(), String.join(", ", names), traced.isPresent() ? ", origin, file" : "");
    return made(
        traced.isPresent() ? "origin" : "NULL::BIGINT",
        traced.isPresent() ? "file" : "NULL::VARCHAR",
        from,
        "",
        query.inputs(),
        statement.isRowByRow());
  }

  // In SELECT *, trim(email) AS email, DuckDB calls the second one email_1. It is meant to replace
  // the first.
  private String meantName(String given, Statement statement) {
    String stem = given.replaceFirst("[_:]\\d+$", "");
    boolean invented =
        !statement.aliases().contains(given)
            && statement.query().inputs().stream()
                .noneMatch(input -> input.columns().containsKey(given));
    return invented && statement.aliases().contains(stem) ? stem : given;
  }

  private Table build(
      String origin, String fileForm, String from, String order, boolean repeatable) {
    String file = fileForm.formatted(of(table.file()));
    List<Query.Input> inputs = new ArrayList<>(others);
    inputs.addFirst(Query.Input.of("r", table.rows(), needed));
    return made(origin, file, from, order, inputs, repeatable);
  }

  private Table made(
      String origin,
      String file,
      String from,
      String order,
      List<Query.Input> inputs,
      boolean repeatable) {
    // What is the same in every row need not be carried along: it holds in the new space too.
    boolean oneFile = Terms.isConstant(table.file());
    List<Integer> carried =
        IntStream.range(0, columns.size()).filter(i -> !isKeptConstant(i)).boxed().toList();
    List<String> items =
        Stream.of(
                Stream.of(origin),
                Stream.of(file).filter(_ -> !oneFile),
                carried.stream().map(selected::get))
            .flatMap(Function.identity())
            .toList();
    String sql = "SELECT " + String.join(", ", items) + " " + from;
    if (lastFilled) {
      sql =
          "FROM (%s) AS made(%s) WHERE c%d IS NOT NULL"
              .formatted(
                  sql,
                  IntStream.rangeClosed(1, items.size())
                      .mapToObj(i -> "c" + i)
                      .collect(joining(", ")),
                  items.size());
    }
    Query query = new Query(sql + order, inputs, span);
    // An expression that is only NULL has no type, and a table needs one.
    List<String> types =
        expressions.typesOf(query.withoutRows(), span).stream()
            .map(type -> type.replace("\"NULL\"", Sql.TEXT))
            .toList();
    Space.Made space = Space.Made.of(query, types, table.space());
    Iterator<Term> terms = space.terms().listIterator(1);
    Term ownFile = oneFile ? table.file() : terms.next();
    List<Slot> slots = new ArrayList<>(columns);
    carried.forEach(i -> slots.set(i, columns.get(i).holding(terms.next())));
    return new Table(
        Rows.all(
            repeatable
                ? space.countedBy(requireNonNullElse(count, "SELECT count(*) FROM (" + sql + ")"))
                : space),
        List.copyOf(slots),
        ownFile);
  }

  private boolean isKeptConstant(int column) {
    Term term = columns.get(column).term();
    return selected.get(column).equals("r." + term) && Terms.isConstant(term);
  }
}
