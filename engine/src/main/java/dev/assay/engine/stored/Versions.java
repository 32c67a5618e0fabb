package dev.assay.engine.stored;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.plan.Lineage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.plan.Versioning;
import dev.assay.engine.rel.Query;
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
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The strategy scd2. The stored versions of a key and its new rows are put in the order of their
 * time, and the history is worked out anew. So a late change finds its place, and a row that was
 * read before changes nothing.
 */
record Versions(Versioning how, List<String> key, Lineage lineage, Instant time, Span span) {
  private static final String MOMENT = "\0moment";
  private static final String SPELT = "\0spelt";
  private static final String FRESH = "\0fresh";

  /** The columns that it fills, with the types that they have unless the model says otherwise. */
  static Map<String, String> types(Versioning how, Table rows) {
    boolean days =
        Optional.ofNullable(how.timestamp())
            .flatMap(column -> rows.find(column.text()))
            .filter(slot -> slot.term().type().equals("DATE"))
            .isPresent();
    Map<String, String> types = new LinkedHashMap<>();
    types.put(how.keyColumn(), Sql.TEXT);
    types.put(how.fromColumn(), days ? "DATE" : Timeline.TYPE);
    types.put(how.toColumn(), days ? "DATE" : Timeline.TYPE);
    types.put(how.currentColumn(), Sql.BOOLEAN);
    types.put(how.versionColumn(), Sql.BIGINT);
    types.put(how.reasonColumn(), Sql.TEXT);
    return types;
  }

  Strategy.Change change(Table incoming, Optional<Table> old) {
    List<Table> parts = new ArrayList<>();
    old.ifPresent(
        table -> {
          if (table.find(how.fromColumn()).isEmpty()) {
            throw Failure.data(
                "The target has no column "
                    + how.fromColumn()
                    + ", so it holds no history to go on with. Run the stage with --stage and --rebuild.",
                span);
          }
          parts.add(
              timed(table.only(table.rows().and(Matching.of(table, incoming, key, span))), false));
        });
    parts.add(timed(incoming, true));
    Table batch = history(Stack.of(parts, span), incoming);
    return new Strategy.Change(batch, table -> Matching.of(table, batch, key, span), List.of());
  }

  /** With each row's time, as a value and as it is spelt. */
  private Table timed(Table table, boolean fresh) {
    Term now = how.fixedNow() == null ? Timeline.constant(time) : Timeline.constant(how.fixedNow());
    List<Term> candidates = new ArrayList<>();
    Optional.ofNullable(how.timestamp())
        .flatMap(column -> table.find(column.text()))
        .ifPresent(slot -> candidates.add(slot.term()));
    candidates.add(Matching.term(table, how.fromColumn()));
    candidates.add(now);
    return table
        .with(Slot.derived(MOMENT, first(candidates, Timeline::moment), List.of()))
        .with(Slot.derived(SPELT, first(candidates, Stack::asText), List.of()))
        .with(Slot.derived(FRESH, Term.of(Sql.BOOLEAN, String.valueOf(fresh)), List.of()));
  }

  private static Term first(List<Term> candidates, UnaryOperator<Term> read) {
    List<Term> values = candidates.stream().map(read).toList();
    return Term.of(
        values.getFirst().type(),
        values.stream().map(Term::id).collect(joining(", ", "coalesce(", ")")),
        values);
  }

  /** Every version of the keys that gain one. */
  private Table history(Table rows, Table incoming) {
    Table like = rows.without(slot -> slot.name().startsWith("\0"));
    List<Slot> tracked =
        tracked(incoming).stream().map(name -> rows.find(name).orElseThrow()).toList();
    String keys = key.stream().map(name -> Matching.term(rows, name).id()).collect(joining(", "));
    Term moment = Matching.term(rows, MOMENT);
    Term fresh = Matching.term(rows, FRESH);
    String changed =
        tracked.stream()
            .map(
                slot ->
                    ", CASE WHEN %1$s IS DISTINCT FROM lag(%1$s) OVER life THEN %2$s END"
                        .formatted(slot.term(), Sql.text(slot.name())))
            .collect(joining("", "concat_ws(',', NULL", ")"));
    String sql =
        """
        WITH unseen AS (FROM r QUALIFY NOT %4$s OR bool_and(%4$s) OVER (PARTITION BY %2$s, %3$s%5$s)),
        versions AS (FROM unseen WINDOW life AS (PARTITION BY %2$s ORDER BY %3$s, %1$s)
          QUALIFY NOT %4$s OR row_number() OVER life = 1 OR %6$s <> '')
        SELECT %1$s, %7$s, %8$s FROM versions WINDOW life AS (PARTITION BY %2$s ORDER BY %3$s, %1$s)
        QUALIFY bool_or(%4$s) OVER (PARTITION BY %2$s) ORDER BY min(%1$s) OVER (PARTITION BY %2$s), %3$s, %1$s"""
            .formatted(
                rows.space().id(),
                keys,
                moment,
                fresh,
                tracked.stream().map(slot -> ", " + slot.term()).collect(joining()),
                changed,
                rows.file(),
                like.columns().stream()
                    .map(slot -> value(slot, rows, keys, changed))
                    .collect(joining(", ")));

    return Matching.made(new Query(sql, List.of(Matching.input("r", rows)), span), like);
  }

  private String value(Slot slot, Table rows, String keys, String changed) {
    Term moment = Matching.term(rows, MOMENT);
    String type = slot.term().type();
    Term start = slot.term().isText() ? Matching.term(rows, SPELT) : moment;
    String first = "row_number() OVER life = 1";
    String sql;
    if (slot.isCalled(how.fromColumn())) {
      sql =
          "CASE WHEN %s THEN %s ELSE CAST(%s AS %s) END"
              .formatted(first, literal(how.beginning(), type), start, type);
    } else if (slot.isCalled(how.toColumn())) {
      sql =
          "coalesce(CAST(lead(%s) OVER life AS %s), %s)"
              .formatted(start, type, literal(how.end(), type));
    } else if (slot.isCalled(how.currentColumn())) {
      sql = "lead(" + moment + ") OVER life IS NULL";
    } else if (slot.isCalled(how.versionColumn())) {
      sql = "row_number() OVER life";
    } else if (slot.isCalled(how.reasonColumn())) {
      sql = "CASE WHEN %s THEN 'initial_load' ELSE %s END".formatted(first, changed);
    } else if (slot.isCalled(how.keyColumn())) {
      // A stored version keeps its key, which facts may point at.
      String made =
          how.randomKeys()
              ? "uuid()::VARCHAR"
              : "left(sha256(to_json((%s, %s, row_number() OVER life))), 16)"
                  .formatted(keys, moment);
      sql =
          "CASE WHEN %s THEN %s ELSE coalesce(CAST(%s AS VARCHAR), %2$s) END"
              .formatted(Matching.term(rows, FRESH), made, slot.term());
    } else {
      return slot.term().id();
    }
    return "CAST(" + sql + " AS " + type + ")";
  }

  private static String literal(@Nullable String text, String type) {
    return "CAST(" + (text == null ? "NULL" : Sql.text(text)) + " AS " + type + ")";
  }

  private List<String> tracked(Table incoming) {
    if (!how.tracked().isEmpty()) {
      return how.tracked().stream()
          .map(Scalar::text)
          .filter(name -> incoming.find(name).isPresent())
          .toList();
    }
    List<String> others = new ArrayList<>(how.columns());
    others.addAll(key);
    others.add(Target.INGESTION_DATE);
    Optional.ofNullable(how.timestamp()).ifPresent(column -> others.add(column.text()));
    return incoming
        .without(slot -> lineage.covers(slot.name()) || others.stream().anyMatch(slot::isCalled))
        .names();
  }
}
