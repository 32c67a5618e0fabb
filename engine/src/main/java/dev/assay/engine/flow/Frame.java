package dev.assay.engine.flow;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Missing;
import dev.assay.engine.core.Nearest;
import dev.assay.engine.core.Span;
import dev.assay.engine.expr.Expressions;
import dev.assay.engine.expr.Use;
import dev.assay.engine.plan.Field;
import dev.assay.engine.plan.Label;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import dev.assay.engine.yaml.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The rows of a stage while its steps are being bound, and all that a step can do to them. */
public final class Frame {
  /** A stop's doings so far, kept so that a step which turns out to be wrong leaves no trace. */
  private record State(Table table, List<Check> pending, int guards) {}

  private final Expressions expressions;
  private final Map<String, Table> links;
  private final List<Stop> stops = new ArrayList<>();
  private final List<Guard> guards = new ArrayList<>();
  private final List<Movement> movements = new ArrayList<>();
  private final List<Split> splits = new ArrayList<>();
  private final List<Check> pending = new ArrayList<>();
  private Table table;
  private Span span = Span.NONE;
  private boolean together;

  public Frame(Table source, Expressions expressions, Map<String, Table> links) {
    this.table = source;
    this.expressions = expressions;
    this.links = links;
  }

  /**
   * Binds one stop. If {@code work} fails, the stop is left out of the flow and the failure is
   * passed on.
   */
  public void stop(Stop.Kind kind, String title, Span at, Runnable work) {
    State before = new State(table, List.copyOf(pending), guards.size());
    span = at;
    together = false;
    movements.clear();
    splits.clear();
    try {
      work.run();
    } catch (Failure failure) {
      table = before.table;
      pending.clear();
      pending.addAll(before.pending);
      guards.subList(before.guards, guards.size()).clear();
      throw failure;
    }
    stops.add(
        new Stop(
            kind,
            title,
            at,
            before.table,
            table,
            List.copyOf(movements),
            List.copyOf(splits),
            together,
            true));
  }

  public void skip(String title, Span at) {
    stops.add(
        new Stop(Stop.Kind.STEP, title, at, table, table, List.of(), List.of(), false, false));
  }

  public List<Stop> stops() {
    return List.copyOf(stops);
  }

  public List<Guard> guards() {
    return List.copyOf(guards);
  }

  /** Where the step that is being bound stands in the contract. */
  public Span span() {
    return span;
  }

  public Table table() {
    return table;
  }

  public Expressions expressions() {
    return expressions;
  }

  public Slot column(Scalar name) {
    return table.column(name);
  }

  public List<Slot> columns(List<Scalar> names) {
    return names.stream().map(table::column).distinct().toList();
  }

  public Map<String, Table> links() {
    return links;
  }

  public Table link(Scalar name) {
    return links.entrySet().stream()
        .filter(link -> link.getKey().equalsIgnoreCase(name.text()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElseThrow(
            () ->
                Failure.contract(Nearest.unknown("link", name.text(), name.inner(), links.keySet()))
                    .forWantOf(Missing.Kind.LINK, name.text()));
  }

  public void setColumns(List<Slot> columns) {
    table = table.withColumns(columns);
  }

  /** Adds a column, or replaces the one of that name. */
  public void put(Slot slot) {
    table = table.with(slot);
  }

  /** Notes that what the step makes of a row depends on the other rows. */
  public void takeRowsTogether() {
    together = true;
  }

  public void guard(Guard guard) {
    guards.add(guard);
  }

  /** Adds a check, whose failing rows stay until the next split. */
  public void expect(Check check) {
    boolean known =
        check.failing() != null
            && pending.stream()
                .anyMatch(
                    other ->
                        other.label().name().equals(check.label().name())
                            && other.failures().key().equals(check.failures().key()));
    if (!known) {
      pending.add(check);
    }
  }

  /** A column's values in another type. Rows in which that fails will be quarantined. */
  public Term read(Slot column, Reading reading) {
    Term value = Conversion.convert(column.term(), reading);
    Optional<Term> text = Conversion.unreadable(column.term(), value);
    text.ifPresent(unreadable -> expectType(column, reading, unreadable));
    return value;
  }

  /** A column as a step calculates with it: in its declared type, or else text as {@code kind}. */
  public Term readAs(Slot column, FieldType.Kind kind) {
    Optional<Reading> reading =
        column
            .pending()
            .or(
                () ->
                    Optional.of(Reading.of(FieldType.of(kind)))
                        .filter(_ -> column.term().isText()));
    return reading.map(chosen -> read(column, chosen)).orElse(column.term());
  }

  /**
   * Quarantines the rows in which contract SQL cannot read a value, rather than let it see a null.
   */
  public void expectReadable(List<Use> uses) {
    for (Use use : uses) {
      Reading reading = use.reading();
      if (reading != null && use.own()) {
        use.unreadable().ifPresent(text -> expectType(use.slot(), reading, text));
      }
    }
    requireReadableLinks(uses, span);
  }

  /** Stops the stage where contract SQL would see a null for a link's unreadable value. */
  public void requireReadableLinks(List<Use> uses, Span blame) {
    for (Use use : uses) {
      if (!use.own()) {
        String message =
            "The link's column " + use.slot().name() + " is calculated with, but holds \"%s\".";
        use.unreadable()
            .ifPresent(
                text ->
                    guard(Guard.readable(use.table().rows(), use.slot(), text, message, blame)));
      }
    }
  }

  /** Adds the rule {@code <column>_type}, which the rows with an unreadable text fail. */
  public void expectType(Slot column, Reading reading, Term unreadable) {
    expectType(column, reading, unreadable, UnaryOperator.identity());
  }

  /** The same, but only among some rows. */
  public void expectType(Slot column, Reading reading, Term unreadable, Rows among) {
    expectType(column, reading, unreadable, among::and);
  }

  private void expectType(
      Slot column, Reading reading, Term unreadable, UnaryOperator<Rows> narrow) {
    Field field = column.field();
    Span at = field == null ? span : field.span();
    expect(
        new Check(
            Label.error(column.subject() + "_type", Label.SCHEMA, at),
            Sql.name(column.subject()) + " reads as " + reading.type().label(),
            table,
            narrow.apply(Rows.filled(table.space(), unreadable, at)),
            List.of(column),
            new Check.Original(column, reading, unreadable)));
  }

  /** The rows that the next split will quarantine for what is known so far. */
  public Rows doomed() {
    return doomedBy(_ -> true);
  }

  public Rows doomedBy(Predicate<Check> chosen) {
    return Rows.any(
        table.space(),
        pending.stream()
            .filter(check -> check.label().stops())
            .filter(chosen)
            .map(Check::failures)
            .toList());
  }

  public void remove(Movement.Effect effect, Rows rows, List<Term> key) {
    Rows left = table.rows().minus(rows);
    movements.add(new Movement(effect, table, left, key));
    table = table.only(left);
  }

  /** Sends the rows that failed a check to quarantine. */
  public void split() {
    if (pending.isEmpty()) {
      return;
    }
    Rows doomed = doomed();
    // Columns that still wait for their type get it, so that the quarantine has one type for each.
    for (Slot slot : table.columns()) {
      Optional<Reading> reading = slot.pending();
      if (reading.isPresent()) {
        Conversion.unreadable(slot.term(), slot.typed())
            .filter(text -> !isExpected(text))
            .ifPresent(text -> expectType(slot, reading.get(), text, doomed));
      }
    }
    Table quarantined =
        table.only(table.rows().and(doomed)).map(slot -> slot.holding(slot.typed()));
    splits.add(
        new Split(quarantined, pending.stream().map(check -> check.among(table.rows())).toList()));
    table = table.only(table.rows().minus(doomed));
    pending.clear();
  }

  private boolean isExpected(Term unreadable) {
    return pending.stream()
        .map(Check::original)
        .anyMatch(original -> original != null && original.text().equals(unreadable));
  }

  /** Makes other rows out of these. Those that already failed a check are quarantined first. */
  public void reshape(Function<Reshape, Table> how) {
    split();
    Table made = how.apply(new Reshape(table, expressions, span));
    movements.add(new Movement(Movement.Effect.RESHAPED, table, made.rows(), List.of()));
    table = made;
  }
}
