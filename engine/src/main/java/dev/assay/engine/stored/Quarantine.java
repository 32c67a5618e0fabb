package dev.assay.engine.stored;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Split;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import dev.assay.engine.yaml.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A stage's quarantined rows, with their reasons, and what becomes of earlier entries. */
public final class Quarantine {
  public static final String ERRORS = "_lakelogic_errors";
  public static final String CATEGORIES = "_lakelogic_categories";
  public static final String RAW = "_lakelogic_raw";
  public static final String STATE = "quarantine_state";
  public static final String REPROCESSED = "quarantine_reprocessed";

  private static final String TEXTS = "VARCHAR[]";
  private static final Term ACTIVE = Term.text("active");

  private Quarantine() {}

  /** The entries that these splits of a flow add. There must be at least one split. */
  public static Table entries(Flow flow, List<Split> splits) {
    return Stack.of(
        splits.stream().map(split -> entries(flow, split)).toList(), flow.stage().span());
  }

  /**
   * The stored entries, of which the active ones are superseded where their row or key was read
   * again.
   *
   * @param overwritten whether the target is replaced, which supersedes them all
   */
  public static Table earlier(Table stored, Flow flow, Target target, boolean overwritten) {
    Slot state =
        stored
            .find(STATE)
            .orElseThrow(
                () ->
                    Failure.data(
                        target.quarantine() + " holds other data than a quarantine.",
                        target.span()));
    Rows again = overwritten ? stored.rows() : readAgain(stored, flow, target);
    Table masked = flow.outbound().maskStored(stored);
    String sql =
        "CASE WHEN f0 AND %1$s = 'active' THEN 'superseded' ELSE %1$s END".formatted(state.term());
    return extended(masked, List.of(again), Map.of(STATE, sql), List.of(Sql.TEXT), target.span());
  }

  private static Rows readAgain(Table stored, Flow flow, Target target) {
    List<Rows> matches = new ArrayList<>();
    List<String> key = target.key().stream().map(Scalar::text).toList();
    for (Split split : flow.splits()) {
      Table judged = split.checks().getLast().judged();
      Table rows = withOriginals(flow, split, judged.map(slot -> slot.holding(slot.typed())));
      List<String> data =
          rows.names().stream()
              .filter(name -> name.equals(RAW) || !flow.stage().lineage().covers(name))
              .toList();
      if (data.stream().allMatch(name -> stored.find(name).isPresent())) {
        matches.add(Blend.matching(stored, rows, data, target.span()));
      }
    }
    for (Table rows : List.of(flow.typed(), flow.good())) {
      if (!key.isEmpty()
          && key.stream()
              .allMatch(name -> stored.find(name).isPresent() && rows.find(name).isPresent())) {
        List<Term> terms =
            key.stream().map(name -> stored.find(name).orElseThrow().term()).toList();
        Term known =
            Term.of(
                Sql.BOOLEAN,
                terms.stream().map(term -> term + " IS NOT NULL").collect(joining(" AND ")),
                terms);
        matches.add(
            Blend.matching(stored, flow.outbound().prepare(rows), key, target.span())
                .and(Rows.where(stored.space(), known, target.span())));
      }
    }
    return Rows.any(stored.space(), matches);
  }

  private static Table entries(Flow flow, Split split) {
    Table rows =
        withOriginals(flow, split, split.quarantined())
            .with(Slot.derived(STATE, ACTIVE, List.of()))
            .with(Slot.derived(REPROCESSED, Term.of(Sql.BOOLEAN, "false"), List.of()));
    if (!flow.stage().settings().block("quarantine").flag("include_error_reason")) {
      return rows;
    }
    List<List<Check>> rules =
        split.rules().values().stream().filter(same -> same.getFirst().label().stops()).toList();
    List<Check> checks = rules.stream().map(List::getLast).toList();
    List<Rows> failing = rules.stream().map(Split::failures).toList();
    Map<String, String> added = new LinkedHashMap<>();
    added.put(ERRORS, listOf(checks, Check::reason));
    added.put(CATEGORIES, listOf(checks, check -> check.label().category()));
    return extended(rows, failing, added, List.of(TEXTS, TEXTS), flow.stage().span());
  }

  private static String listOf(List<Check> checks, Function<Check, String> text) {
    return IntStream.range(0, checks.size())
        .mapToObj(i -> "CASE WHEN f" + i + " THEN " + Sql.text(text.apply(checks.get(i))) + " END")
        .collect(
            joining(", ", "list_filter([", "]::VARCHAR[], lambda reason: reason IS NOT NULL)"));
  }

  /**
   * The rows as they may be stored, with the original text of their unreadable values as a JSON
   * object.
   */
  private static Table withOriginals(Flow flow, Split split, Table rows) {
    Map<String, List<Term>> texts = new LinkedHashMap<>();
    for (Check check : split.checks()) {
      Check.Original original = check.original();
      if (original != null && !Terms.isConstant(original.text())) {
        texts
            .computeIfAbsent(original.column().subject(), _ -> new ArrayList<>())
            .add(flow.outbound().original(original.column(), original.text()));
      }
    }
    String members =
        texts.entrySet().stream()
            .map(
                field ->
                    "to_json(%s)::VARCHAR || ':' || to_json(coalesce(%s))::VARCHAR"
                        .formatted(
                            Sql.text(field.getKey()),
                            field.getValue().stream().map(Term::id).collect(joining(", "))))
            .collect(joining(", "));
    Term raw =
        texts.isEmpty()
            ? Term.nothing(Sql.TEXT)
            : Term.of(
                Sql.TEXT,
                "'{' || nullif(concat_ws(',', " + members + "), '') || '}'",
                texts.values().stream().flatMap(List::stream).toList());
    return flow.outbound().prepare(rows).with(Slot.derived(RAW, raw, List.of()));
  }

  /**
   * The table with columns worked out from flags {@code f0}, {@code f1} and so on, which say
   * whether a row is in each set.
   */
  private static Table extended(
      Table table,
      List<Rows> sets,
      Map<String, String> added,
      List<String> addedTypes,
      Span blame) {
    Map<String, Rows> flags = new HashMap<>();
    sets.forEach(set -> flags.put("f" + flags.size(), set));
    List<Term> terms =
        Stream.concat(Stream.of(table.space().id(), table.file()), table.terms().stream()).toList();
    String sql =
        Stream.concat(terms.stream().map(Term::id), added.values().stream())
            .collect(joining(", ", "SELECT ", " FROM r"));
    Query query =
        new Query(sql, List.of(Query.Input.of("r", table.rows(), terms).flagging(flags)), blame);
    Space space =
        Space.Made.of(
            query,
            Stream.concat(terms.stream().map(Term::type), addedTypes.stream()).toList(),
            table.space());
    Iterator<Term> made = space.terms().listIterator(1);
    Term file = made.next();
    Table result =
        new Table(
            Rows.all(space),
            table.columns().stream().map(slot -> slot.holding(made.next())).toList(),
            file);
    for (String name : added.keySet()) {
      result = result.with(Slot.derived(name, made.next(), List.of()));
    }
    return result;
  }
}
