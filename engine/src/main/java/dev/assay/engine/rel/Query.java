package dev.assay.engine.rel;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Span;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * SQL over named sets of rows.
 *
 * @param blame where the contract asks for it, in case it cannot be evaluated
 */
public record Query(String sql, List<Input> inputs, Span blame) {
  /**
   * Rows that the SQL reads as the table {@code name}, with these columns.
   *
   * @param flags more columns, each of which says whether the row is in a set
   */
  public record Input(
      String name, Rows rows, SequencedMap<String, Term> columns, Map<String, Rows> flags) {
    /** With the row number and the given terms, each under its id. */
    public static Input of(String name, Rows rows, Collection<Term> terms) {
      SequencedMap<String, Term> columns = new LinkedHashMap<>();
      columns.put(rows.space().id().id(), rows.space().id());
      terms.forEach(term -> columns.put(term.id(), term));
      return new Input(name, rows, columns, Map.of());
    }

    /** With these columns too, under the contract's names. */
    public Input with(List<Slot> named) {
      SequencedMap<String, Term> all = new LinkedHashMap<>(columns);
      named.forEach(slot -> all.put(slot.name(), slot.term()));
      return new Input(name, rows, all, flags);
    }

    public Input flagging(Map<String, Rows> sets) {
      return new Input(name, rows, columns, new TreeMap<>(sets));
    }

    private String key() {
      return Keys.of(
          name,
          rows.key(),
          columns,
          flags.keySet(),
          flags.values().stream().map(Rows::key).toList());
    }

    /** With only the table's own columns, as contract SQL sees it. */
    public static Input named(String name, Table table) {
      return new Input(name, table.rows(), new LinkedHashMap<>(), Map.of()).with(table.columns());
    }
  }

  /** SQL over one set of rows, which it calls {@code r}, with each term under its id. */
  public static Query over(Rows rows, Collection<Term> terms, String sql, Span blame) {
    return new Query(sql, List.of(Input.of("r", rows, terms)), blame);
  }

  /** Gives one row, unless the set is empty. */
  public static Query anyOf(Rows rows, Span blame) {
    return over(rows, List.of(), "SELECT 1 FROM r LIMIT 1", blame);
  }

  public String key() {
    return Keys.of(sql, inputs.stream().map(Input::key).toList());
  }

  /** One statement, given a way to select each input. */
  public String render(Function<Input, String> select) {
    String tables =
        inputs.stream()
            .map(
                input ->
                    Sql.name(input.name) + " AS NOT MATERIALIZED (" + select.apply(input) + ")")
            .collect(joining(", "));
    return (inputs.isEmpty() ? "" : "WITH " + tables + " ") + "SELECT * FROM (" + sql + ")";
  }

  /** The statement over inputs that have the right columns and hold nothing. */
  public String withoutRows() {
    return render(
        input ->
            input.columns.entrySet().stream()
                .map(
                    column ->
                        "NULL::" + column.getValue().type() + " AS " + Sql.name(column.getKey()))
                .collect(joining(", ", "SELECT ", "")));
  }
}
