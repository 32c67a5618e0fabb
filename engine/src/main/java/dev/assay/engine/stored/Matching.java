package dev.assay.engine.stored;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Span;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds rows of one table in another, and works out columns that take a query. */
final class Matching {
  private Matching() {}

  /**
   * The rows of {@code table} that agree with some row of {@code other} in all of these columns,
   * nulls included.
   */
  static Rows of(Table table, Table other, List<String> columns, Span blame) {
    return of(table, other, columns, null, blame);
  }

  /** A condition between a row {@code a} of the one table and a row {@code b} of the other. */
  record Also(String sql, Term ours, Term theirs) {}

  static Rows of(Table table, Table other, List<String> columns, @Nullable Also also, Span blame) {
    List<Term> ours = new ArrayList<>();
    List<Term> theirs = new ArrayList<>();
    List<String> same = new ArrayList<>();
    for (String column : columns) {
      Term own = term(table, column);
      Term their = term(other, column);
      boolean alike = own.type().equals(their.type());
      ours.add(alike ? own : Stack.asText(own));
      theirs.add(alike ? their : Stack.asText(their));
      same.add("a." + ours.getLast() + " IS NOT DISTINCT FROM b." + theirs.getLast());
    }
    if (also != null) {
      ours.add(also.ours);
      theirs.add(also.theirs);
      same.add(also.sql);
    }
    String sql =
        "SELECT a." + table.space().id() + " FROM a SEMI JOIN b ON " + String.join(" AND ", same);
    return Rows.selected(
        table.space(),
        new Query(
            sql,
            List.of(
                Query.Input.of("a", table.rows(), ours), Query.Input.of("b", other.rows(), theirs)),
            blame));
  }

  static Term term(Table table, String column) {
    return table.find(column).orElseThrow().term();
  }

  /** A table's rows with their file and all of their columns. */
  static Query.Input input(String name, Table table) {
    return Query.Input.of(
        name,
        table.rows(),
        Stream.concat(Stream.of(table.file()), table.terms().stream()).toList());
  }

  /**
   * The rows of a query that gives a row number of {@code like}, a file, and then a value for each
   * of its columns.
   */
  static Table made(Query query, Table like) {
    List<String> types =
        Stream.concat(Stream.of(Sql.BIGINT, Sql.TEXT), like.terms().stream().map(Term::type))
            .toList();
    return over(Space.Made.of(query, types, like.space()), 1, like);
  }

  private static Table over(Space space, int fileAt, Table like) {
    Iterator<Term> terms = space.terms().listIterator(fileAt);
    Term file = terms.next();
    return new Table(
        Rows.all(space),
        like.columns().stream().map(slot -> slot.holding(terms.next())).toList(),
        file);
  }

  /** SQL for a column of some type. */
  record Computed(String sql, String type) {}

  /**
   * The table with columns worked out from flags {@code f0}, {@code f1} and so on, which say
   * whether a row is in each set.
   */
  static Table extended(Table table, List<Rows> sets, Map<String, Computed> added, Span blame) {
    Map<String, Rows> flags = new HashMap<>();
    sets.forEach(set -> flags.put("f" + flags.size(), set));
    Table like = table;
    for (Map.Entry<String, Computed> column : added.entrySet()) {
      like =
          like.with(Slot.derived(column.getKey(), Term.nothing(column.getValue().type), List.of()));
    }
    // What is the same in every row is not carried through the query.
    Table carried =
        like.without(slot -> !added.containsKey(slot.name()) && Terms.isConstant(slot.term()));
    String values =
        carried.columns().stream()
            .map(
                slot ->
                    added.containsKey(slot.name())
                        ? requireNonNull(added.get(slot.name())).sql
                        : slot.term().id())
            .collect(joining(", "));

    Query query =
        new Query(
            "SELECT " + table.file() + ", " + values + " FROM r",
            List.of(input("r", table).flagging(flags)),
            blame);
    // As a stack of one it has a known size, and is written without being stored first.
    Table made =
        over(
            Space.Stacked.of(
                query,
                Stream.concat(Stream.of(Sql.TEXT), carried.terms().stream().map(Term::type))
                    .toList()),
            0,
            carried);
    return made.withColumns(like.map(slot -> made.find(slot.name()).orElse(slot)).columns());
  }
}
