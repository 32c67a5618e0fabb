package dev.assay.engine.inspect;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Row;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.expr.Expressions;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Split;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Conversion;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A flow, and the means to look at its rows on one thread.
 *
 * @param saved the same stage under the saved text, where that is known
 */
public record Inspection(Evaluator evaluator, Flow flow, @Nullable Flow saved) {
  /** Binds SQL that the user types, under the same confinement as the contract's own. */
  Expressions expressions() {
    return new Expressions(
        evaluator.dialect(), flow.stage().dataset(), flow.links(), Instant.now());
  }

  /** The flow's spaces, from the source's on. */
  List<Space> spaces() {
    Map<String, Space> spaces = new LinkedHashMap<>();
    for (Stop stop : flow.stops()) {
      stop.movements()
          .forEach(
              movement ->
                  spaces.putIfAbsent(movement.before().space().key(), movement.before().space()));
      spaces.putIfAbsent(stop.after().space().key(), stop.after().space());
    }
    return List.copyOf(spaces.values());
  }

  int depthOf(Space space) {
    return spaces().stream().map(Space::key).toList().indexOf(space.key());
  }

  /** The text that a column's unreadable values had, where it has been given a type. */
  Optional<Term> original(Space space, Slot slot) {
    if (slot.term().isText()) {
      return Optional.empty();
    }
    for (Split split : flow.splits()) {
      for (Check check : split.checks()) {
        Check.Original original = check.original();
        if (original != null
            && original.column().subject().equalsIgnoreCase(slot.subject())
            && !check.failures().isNone()
            && same(check.judged().space(), space)) {
          return Optional.of(original.text());
        }
      }
    }
    return Optional.empty();
  }

  /** A column's values as the grid writes them. */
  Term shown(Space space, Slot slot) {
    Term text = text(slot.term());
    return original(space, slot)
        .map(
            original ->
                Term.of(Sql.TEXT, "coalesce(" + text + ", " + original + ")", text, original))
        .orElse(text);
  }

  /** The terms of a few rows as text, by row number. */
  Map<Integer, Map<Term, String>> values(Space space, RoaringBitmap rows, Collection<Term> terms) {
    List<Term> wanted = terms.stream().distinct().toList();
    String sql =
        "SELECT "
            + space.id()
            + wanted.stream()
                .map(term -> ", " + Conversion.text(term.id(), term.type()))
                .collect(joining())
            + " FROM "
            + evaluator.relation(space, rows, wanted);
    Map<Integer, Map<Term, String>> values = new HashMap<>();
    query(
        sql,
        row -> {
          Map<Term, String> own = new HashMap<>();
          for (int i = 0; i < wanted.size(); i++) {
            String value = row.text(i + 1);
            if (value != null) {
              own.put(wanted.get(i), value);
            }
          }
          values.put((int) row.number(0), own);
          return true;
        });
    return values;
  }

  /**
   * The terms of one row as text. Nulls are left out. They are kept, as each step of the debugger
   * asks for the same row's.
   */
  Map<Term, String> values(Space space, int row, Collection<Term> terms) {
    List<Term> wanted = List.copyOf(terms);
    // An empty line stands for null, so every value gets a mark in front.
    List<String> lines =
        evaluator.remember(
            Keys.of("row", space.key(), row, wanted),
            () -> {
              Map<Term, String> read =
                  values(space, RoaringBitmap.bitmapOf(row), wanted).getOrDefault(row, Map.of());
              return wanted.stream()
                  .map(term -> read.containsKey(term) ? "=" + read.get(term) : "")
                  .toList();
            });
    Map<Term, String> values = new HashMap<>();
    for (int i = 0; i < wanted.size(); i++) {
      if (!lines.get(i).isEmpty()) {
        values.put(wanted.get(i), lines.get(i).substring(1));
      }
    }
    return values;
  }

  boolean holds(Rows rows, int row) {
    return evaluator.set(rows).contains(row);
  }

  <T> List<T> query(String sql, Function<Row, T> reader) {
    return Evaluator.blaming(Span.NONE, true, () -> evaluator.session().query(sql, reader));
  }

  /** The cached answer of a query over the table {@code r}. */
  List<String> ask(String sql, Rows rows, Term... terms) {
    return evaluator.answer(
        new Query(sql, List.of(Query.Input.of("r", rows, List.of(terms))), Span.NONE));
  }

  static Term text(Term term) {
    return term.isText() ? term : Term.of(Sql.TEXT, Conversion.text(term.id(), term.type()), term);
  }

  static Rows where(Space space, String condition, Collection<Term> inputs) {
    return Rows.where(space, Term.of(Sql.BOOLEAN, condition, inputs), Span.NONE);
  }

  static boolean same(Space one, Space other) {
    return one.key().equals(other.key());
  }
}
