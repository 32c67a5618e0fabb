package dev.assay.engine.flow;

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
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  /** {@code rest} follows "FROM r", and must leave the rows in an order that is always the same. */
  public Table select(String rest) {
    return build(rowNumber(), of(table.file()), "FROM r " + rest);
  }

  /** One row for each value of the key, in the order in which they first appear. */
  public Table groupBy(List<Slot> key) {
    String terms = key.stream().map(slot -> of(slot.term())).collect(joining(", "));
    return build(
        "min(" + rowNumber() + ")",
        "arg_min(" + of(table.file()) + ", " + rowNumber() + ")",
        "FROM r " + (key.isEmpty() ? "" : "GROUP BY " + terms) + " ORDER BY 1");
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
    String file = Terms.isConstant(table.file()) ? table.file().sql() : "NULL::VARCHAR";
    return made(
        traced.isPresent() ? "origin, file" : "NULL::BIGINT, " + file, from, query.inputs());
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

  private Table build(String origin, String file, String from) {
    List<Query.Input> inputs = new ArrayList<>(others);
    inputs.addFirst(Query.Input.of("r", table.rows(), needed));
    return made(origin + ", " + file, from, inputs);
  }

  private Table made(String trace, String from, List<Query.Input> inputs) {
    String sql =
        Stream.concat(Stream.of("SELECT " + trace), selected.stream())
            .collect(joining(", ", "", " " + from));
    Query query = new Query(sql, inputs, span);
    // An expression that is only NULL has no type, and a table needs one.
    List<String> types =
        expressions.typesOf(query.withoutRows(), span).stream()
            .map(type -> type.replace("\"NULL\"", Sql.TEXT))
            .toList();
    Space space = Space.Made.of(query, types, table.space());
    Iterator<Term> terms = space.terms().listIterator(1);
    Term file = terms.next();
    return new Table(
        Rows.all(space), columns.stream().map(slot -> slot.holding(terms.next())).toList(), file);
  }
}
