package dev.assay.engine.stored;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Span;
import dev.assay.engine.plan.Capture;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.yaml.Scalar;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A merge of change events, of which there is one for each key: the latest wins, and a delete
 * removes or marks its row.
 */
record Events(Capture how, List<String> key, Instant time, Span span) {
  /** The columns that it fills, with the types that they have unless the model says otherwise. */
  static Map<String, String> types(Capture how) {
    Map<String, String> types = new LinkedHashMap<>();
    Capture.SoftDelete soft = how.softDelete();
    if (soft != null) {
      types.put(soft.column(), isTruth(soft.value()) ? Sql.BOOLEAN : Sql.TEXT);
      Optional.ofNullable(soft.timeColumn()).ifPresent(name -> types.put(name, Timeline.TYPE));
      Optional.ofNullable(soft.reasonColumn()).ifPresent(name -> types.put(name, Sql.TEXT));
    }
    return types;
  }

  Strategy.Change change(Table incoming, Optional<Table> old) {
    Table events =
        old.map(table -> incoming.only(incoming.rows().minus(outdated(incoming, table))))
            .orElse(incoming);
    Rows deletes = deletes(events);
    Table others = events.only(events.rows().minus(deletes));
    Function<Table, Rows> replaced = table -> Matching.of(table, events, key, span);
    Capture.SoftDelete soft = how.softDelete();
    if (soft == null) {
      List<String> decisive = new ArrayList<>(key);
      Optional.ofNullable(how.order()).ifPresent(column -> decisive.add(column.text()));
      return new Strategy.Change(others, replaced, decisive);
    }
    Table gone = events.only(events.rows().and(deletes));
    Table marked = marked(old.map(table -> completed(gone, table)).orElse(gone), soft);
    String alive =
        isTruth(soft.value())
            ? Sql.text(String.valueOf(!Boolean.parseBoolean(soft.value())))
            : "NULL";
    return new Strategy.Change(
        Stack.of(
            List.of(
                set(others, soft.column(), Term.of(Sql.TEXT, "CAST(" + alive + " AS VARCHAR)")),
                marked),
            span),
        replaced,
        List.of());
  }

  /** The events that are older than what is stored. */
  private Rows outdated(Table events, Table old) {
    Scalar order = how.order();
    if (order == null || old.find(order.text()).isEmpty() || events.find(order.text()).isEmpty()) {
      return Rows.none(events.space());
    }
    Term ours = Strategy.rank(Matching.term(events, order.text()));
    Term theirs = Strategy.rank(Matching.term(old, order.text()));
    return Matching.of(
        events, old, key, new Matching.Also("a." + ours + " < b." + theirs, ours, theirs), span);
  }

  private Rows deletes(Table events) {
    return Optional.ofNullable(how.operation())
        .flatMap(column -> events.find(column.text()))
        .map(
            slot -> {
              Term text = Stack.asText(slot.term());
              String words =
                  how.deletes().stream()
                      .map(word -> "lower(" + Sql.text(word) + ")")
                      .collect(joining(", "));
              return Rows.where(
                  events.space(),
                  Term.of(
                      Sql.BOOLEAN,
                      "list_contains([%s], lower(trim(%s)))".formatted(words, text),
                      text),
                  span);
            })
        .orElse(Rows.none(events.space()));
  }

  /**
   * A delete often carries only its key, so its row keeps the stored values that the event lacks.
   */
  private Table completed(Table events, Table old) {
    Table like = events;
    for (Slot slot : old.columns()) {
      if (events.find(slot.name()).isEmpty()) {
        like = like.with(slot.holding(Term.nothing(slot.term().type())));
      }
    }
    String values =
        like.columns().stream()
            .map(
                slot ->
                    old.find(slot.name())
                        .map(stored -> "coalesce(e.%s, s.%s)".formatted(slot.term(), stored.term()))
                        .orElse("e." + slot.term()))
            .collect(joining(", "));
    String same =
        key.stream()
            .map(
                name ->
                    "e.%s = s.%s".formatted(Matching.term(events, name), Matching.term(old, name)))
            .collect(joining(" AND "));
    String sql =
        "SELECT e.%1$s, e.%2$s, %3$s FROM e LEFT JOIN s ON %4$s QUALIFY row_number() OVER (PARTITION BY e.%1$s ORDER BY s.%5$s DESC) = 1 ORDER BY 1"
            .formatted(events.space().id(), events.file(), values, same, old.space().id());

    return Matching.made(
        new Query(
            sql,
            List.of(Matching.input("e", like), Query.Input.of("s", old.rows(), old.terms())),
            span),
        like);
  }

  private Table marked(Table rows, Capture.SoftDelete soft) {
    Table table = set(rows, soft.column(), Term.text(soft.value()));
    if (soft.timeColumn() != null) {
      Term now = Timeline.constant(time);
      Term moment =
          Optional.ofNullable(how.order())
              .flatMap(column -> rows.find(column.text()))
              .map(slot -> Timeline.moment(slot.term()))
              .orElse(now);
      table =
          set(
              table,
              soft.timeColumn(),
              Term.of(Timeline.TYPE, "coalesce(%s, %s)".formatted(moment, now), moment, now));
    }
    return soft.reasonColumn() == null
        ? table
        : set(table, soft.reasonColumn(), Term.text("cdc_delete"));
  }

  private static Table set(Table table, String column, Term value) {
    return table.map(
        slot ->
            slot.isCalled(column)
                ? slot.holding(
                    Term.of(
                        slot.term().type(),
                        "CAST(" + value + " AS " + slot.term().type() + ")",
                        value))
                : slot);
  }

  private static boolean isTruth(String value) {
    return value.matches("(?i)true|false");
  }
}
