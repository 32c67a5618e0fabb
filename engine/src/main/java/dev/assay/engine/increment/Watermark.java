package dev.assay.engine.increment;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.flow.Flow;
import dev.assay.engine.ledger.Progress;
import dev.assay.engine.plan.Loading;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Window;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.stored.Origins;
import dev.assay.engine.stored.Timeline;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Chooses rows by a cursor. Stretches of the cursor that lie behind the mark, less the lookback,
 * are settled and never read again. Every row that is read outside them leaves its fingerprint, and
 * so loads once.
 *
 * @param source the rows on offer
 * @param seen the fingerprints and cursors of the unsettled rows that were loaded
 */
public record Watermark(
    Table source, Cursor cursor, Stage stage, Map<String, String> settled, Optional<Table> seen) {
  /** What decides whether the rows of an unchanged file can have become wanted. */
  public static String boundsOf(Loading loading) {
    Window bounds = loading.bounds();
    return bounds.isOpen() ? "" : bounds.from() + "/" + bounds.until();
  }

  /** The rows that were not loaded yet. */
  public Rows fresh() {
    Rows open = source.rows().minus(behind());
    if (seen.isEmpty()) {
      return open;
    }
    Term print = fingerprint();
    Term known = seen.get().terms().getFirst();
    // Equal rows of one file are so many rows. In a later file they are the same rows again.
    String sql =
        """
        SELECT %1$s FROM (SELECT %1$s, %2$s, row_number() OVER (PARTITION BY %2$s, %3$s ORDER BY %1$s) AS nth FROM r)
        LEFT JOIN (SELECT %4$s, count(*) AS times FROM seen GROUP BY %4$s) ON %2$s = %4$s WHERE nth > coalesce(times, 0)"""
            .formatted(source.space().id(), print, source.file(), known);
    return Rows.selected(
        source.space(),
        new Query(
            sql,
            List.of(
                Query.Input.of("r", open, List.of(print, source.file())),
                Query.Input.of("seen", seen.get().rows(), List.of(known))),
            cursor.span()));
  }

  /** The rows in a settled stretch. */
  public Rows behind() {
    return within(settled, source.space(), cursor.value());
  }

  /** The mark once the flow is committed. Only its good rows move it. */
  public Progress.Mark after(Flow flow, Function<Query, List<String>> answer) {
    Loading loading = stage.loading();
    LocalDateTime from = loading.bounds().from();
    String start = from == null ? "" : from.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    Term value = cursor.value();
    // Infinity as a mark would put every later row behind it.
    String finite = value.type().equals(Timeline.TYPE) ? " FILTER (isfinite(" + value + "))" : "";
    String back =
        loading.lookback().isZero() ? "" : " - to_seconds(" + loading.lookback().toSeconds() + ")";
    String sql =
        "SELECT greatest(max(%s)%s%s, %s)::VARCHAR FROM r"
            .formatted(value, finite, back, literal(settled.get(start)));
    Rows good = Origins.of(flow.good().rows(), source.space(), cursor.span()).and(inBounds());
    Map<String, String> now = new TreeMap<>(settled);
    answer
        .apply(new Query(sql, List.of(Query.Input.of("r", good, List.of(value))), cursor.span()))
        .forEach(mark -> now.put(start, mark));
    return new Progress.Mark(
        requireNonNull(loading.cursor()).text(),
        cursor.typed() ? value.type() : null,
        boundsOf(loading),
        now);
  }

  /** What takes the place of {@link #seen} under the new mark. */
  public Table seenAfter(Progress.Mark mark) {
    Rows unsettled =
        fresh().and(inBounds()).minus(within(mark.settled(), source.space(), cursor.value()));
    List<Slot> columns =
        List.of(
            Slot.read("fingerprint", fingerprint(), false),
            Slot.read("cursor", Stack.asText(cursor.value()), false));
    List<Table> parts = new ArrayList<>();
    seen.ifPresent(
        table -> {
          Term text = table.terms().getLast();
          Term value =
              Term.of(
                  cursor.value().type(),
                  "TRY_CAST(" + text + " AS " + cursor.value().type() + ")",
                  text);
          parts.add(table.only(table.rows().minus(within(mark.settled(), table.space(), value))));
        });
    parts.add(new Table(unsettled, columns, source.file()));
    return Stack.of(parts, cursor.span());
  }

  /** The rows that the contract's dates let in. */
  public Rows inBounds() {
    Window bounds = stage.loading().bounds();
    return bounds.isOpen() ? Rows.all(source.space()) : cursor.within(source, bounds);
  }

  private Rows within(Map<String, String> stretches, Space space, Term value) {
    String sql =
        stretches.entrySet().stream()
            .map(
                stretch ->
                    "(%s AND %s < %s)"
                        .formatted(
                            stretch.getKey().isEmpty()
                                ? "true"
                                : value + " >= " + literal(stretch.getKey()),
                            value,
                            literal(stretch.getValue())))
            .collect(joining(" OR "));
    return stretches.isEmpty()
        ? Rows.none(space)
        : Rows.where(space, Term.of(Sql.BOOLEAN, sql, value), cursor.span());
  }

  private String literal(@Nullable String value) {
    return "CAST("
        + (value == null ? "NULL" : Sql.text(value))
        + " AS "
        + cursor.value().type()
        + ")";
  }

  /**
   * The same whatever the order of the columns, and whichever empty ones a later file brings. It is
   * stored, so it never changes.
   */
  private Term fingerprint() {
    Map<String, Term> texts = new TreeMap<>();
    String own = requireNonNull(stage.loading().cursor()).text();
    source
        .without(slot -> stage.lineage().covers(slot.name()) && !slot.isCalled(own))
        .columns()
        .forEach(
            slot -> texts.put(slot.name().toLowerCase(Locale.ROOT), Stack.asText(slot.term())));
    String parts =
        texts.entrySet().stream()
            .map(
                column ->
                    ", %1$s || strlen(%2$s) || ':' || %2$s"
                        .formatted(Sql.text(column.getKey() + ":"), column.getValue()))
            .collect(joining());
    return Term.of(Sql.TEXT, "md5(concat(''" + parts + "))", texts.values());
  }
}
