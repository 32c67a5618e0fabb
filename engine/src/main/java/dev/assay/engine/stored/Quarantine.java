package dev.assay.engine.stored;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Split;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.plan.Phase;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import dev.assay.engine.stored.Matching.Computed;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A stage's quarantined rows, with their reasons, and what becomes of earlier entries. */
public final class Quarantine {
  public static final String ERRORS = "_lakelogic_errors";
  public static final String CATEGORIES = "_lakelogic_categories";
  public static final String RAW = "_lakelogic_raw";
  public static final String STATE = "quarantine_state";
  public static final String REPROCESSED = "quarantine_reprocessed";

  /** Where a row was stopped, unless by the types or the rules after them: step, post or gate. */
  public static final String STOPPED = "_lakelogic_stopped_at";

  static final String POST = "post";

  private static final String TEXTS = "VARCHAR[]";

  private Quarantine() {}

  /** The entries that these splits of a flow add. There must be at least one split. */
  public static Table entries(Flow flow, List<Split> splits) {
    return entries(flow, splits, null);
  }

  /** Which of the active entries a commit ends. */
  public sealed interface Ending {
    /** Those whose row or key is read again. */
    record ReadAgain() implements Ending {}

    /** All, as the target is replaced. */
    record All() implements Ending {}

    /** Those that the flow has checked again. */
    record Rechecked(Recheck recheck) implements Ending {}
  }

  /**
   * The quarantine after a commit. Empty where there is none, and no row for it.
   *
   * @param splits those that have rows
   * @param gated whether the target gets none of the batch, so that its rows will be read again
   */
  public static Optional<Blend> blend(
      Flow flow,
      Target target,
      List<Split> splits,
      Optional<Table> old,
      Ending ending,
      boolean gated) {
    if (old.isPresent() && old.get().find(STATE).isEmpty()) {
      throw Failure.data(
          target.quarantine() + " holds other data than a quarantine.", target.span());
    }
    String stopped =
        gated
            ? "gate"
            : ending instanceof Ending.Rechecked(Recheck recheck) && recheck.post() ? POST : null;
    Optional<Table> batch =
        splits.isEmpty()
            ? old.map(table -> table.only(Rows.none(table.space())).withColumns(List.of()))
            : Optional.of(entries(flow, splits, stopped));
    // Entries are told by their numbers in a recheck, so it needs all files at once.
    return batch.map(
        rows ->
            new Blend(
                old,
                stored ->
                    ended(
                        ending instanceof Ending.Rechecked ? old.orElseThrow() : stored,
                        flow,
                        target,
                        ending),
                rows,
                List.of(),
                List.of(),
                target.span()));
  }

  static Rows active(Table stored, Span blame) {
    Term state = Matching.term(stored, STATE);
    return Rows.where(stored.space(), Term.of(Sql.BOOLEAN, state + " = 'active'", state), blame);
  }

  private static Blend.Edit ended(Table stored, Flow flow, Target target, Ending ending) {
    Span span = target.span();
    Table masked = masked(stored, flow);
    Rows active = active(stored, span);
    Rows ended =
        switch (ending) {
          case Ending.All _ -> active;
          case Ending.ReadAgain _ -> active.and(ReadAgain.of(masked, flow, target));
          case Ending.Rechecked(Recheck recheck) -> recheck.rows().rows();
        };
    Rows released =
        ending instanceof Ending.Rechecked
            ? ended.minus(Recheck.failedAgain(flow))
            : Rows.none(stored.space());
    Map<String, Computed> changed = new LinkedHashMap<>();
    changed.put(
        STATE,
        new Computed(
            "CASE WHEN f1 THEN 'reprocessed' WHEN f0 THEN 'superseded' ELSE "
                + Matching.term(stored, STATE)
                + " END",
            Sql.TEXT));
    stored
        .find(REPROCESSED)
        .ifPresent(
            slot -> changed.put(REPROCESSED, new Computed("f1 OR " + slot.term(), Sql.BOOLEAN)));
    Table kept = Matching.extended(masked, List.of(ended, released), changed, span);
    return Blend.Edit.of(
        stored,
        masked,
        kept,
        ending instanceof Ending.Rechecked ? Rows.all(stored.space()) : ended);
  }

  /**
   * A mask that the contract has gained since hides earlier entries too, the text of their
   * unreadable values included.
   */
  private static Table masked(Table stored, Flow flow) {
    Table masked = flow.outbound().maskStored(stored);
    String hidden =
        masked.columns().stream()
            .filter(slot -> slot.masked() && !stored.find(slot.name()).orElseThrow().masked())
            .map(slot -> Sql.text(slot.name()) + ", NULL")
            .collect(joining(", "));
    return masked.map(
        slot ->
            slot.isCalled(RAW) && !hidden.isEmpty()
                ? slot.holding(
                    Term.of(
                        Sql.TEXT,
                        "CASE WHEN %1$s IS NOT NULL THEN nullif(json_merge_patch(%1$s, json_object(%2$s))::VARCHAR, '{}') END"
                            .formatted(slot.term(), hidden),
                        slot.term()))
                : slot);
  }

  private static Table entries(Flow flow, List<Split> splits, @Nullable String stopped) {
    return Stack.of(
        splits.stream()
            .map(split -> entries(flow, split, stopped == null ? stopOf(flow, split) : stopped))
            .toList(),
        flow.stage().span());
  }

  private static @Nullable String stopOf(Flow flow, Split split) {
    List<Stop> rules =
        flow.stops().stream().filter(stop -> stop.kind() == Stop.Kind.RULES).toList();
    int index =
        IntStream.range(0, rules.size())
            .filter(
                i ->
                    rules.get(i).splits().stream()
                        .anyMatch(
                            own ->
                                own.quarantined()
                                    .rows()
                                    .key()
                                    .equals(split.quarantined().rows().key())))
            .findFirst()
            .orElse(-1);
    boolean late = index > 0 && !flow.stage().steps(Phase.POST).isEmpty();
    return index < 0 ? "step" : late ? POST : null;
  }

  private static Table entries(Flow flow, Split split, @Nullable String stopped) {
    Table rows =
        flow.outbound()
            .prepare(split.quarantined())
            .with(Slot.derived(RAW, raw(originals(flow, split.checks())), List.of()))
            .with(Slot.derived(STATE, Term.text("active"), List.of()))
            .with(Slot.derived(REPROCESSED, Term.of(Sql.BOOLEAN, "false"), List.of()));
    if (stopped != null) {
      rows = rows.with(Slot.derived(STOPPED, Term.text(stopped), List.of()));
    }
    if (!flow.stage().settings().block("quarantine").flag("include_error_reason")) {
      return rows;
    }
    List<List<Check>> rules =
        split.rules().values().stream().filter(same -> same.getFirst().label().stops()).toList();
    List<Check> checks = rules.stream().map(List::getLast).toList();
    Map<String, Computed> added = new LinkedHashMap<>();
    added.put(ERRORS, listOf(checks, Check::reason));
    added.put(CATEGORIES, listOf(checks, check -> check.label().category()));
    return Matching.extended(
        rows, rules.stream().map(Split::failures).toList(), added, flow.stage().span());
  }

  private static Computed listOf(List<Check> checks, Function<Check, String> text) {
    return new Computed(
        IntStream.range(0, checks.size())
            .mapToObj(
                i -> "CASE WHEN f" + i + " THEN " + Sql.text(text.apply(checks.get(i))) + " END")
            .collect(
                joining(", ", "list_filter([", "]::VARCHAR[], lambda reason: reason IS NOT NULL)")),
        TEXTS);
  }

  /** The text of each field's unreadable values, as it may be stored. */
  static Map<String, Term> originals(Flow flow, List<Check> checks) {
    Map<String, Term> texts = new LinkedHashMap<>();
    for (Check check : checks) {
      Check.Original original = check.original();
      if (original != null && !Terms.isConstant(original.text())) {
        texts.merge(
            original.column().subject(),
            flow.outbound().original(original.column(), original.text()),
            Quarantine::either);
      }
    }
    return texts;
  }

  static Term either(Term first, Term second) {
    return Term.of(first.type(), "coalesce(" + first + ", " + second + ")", first, second);
  }

  /** The texts as a JSON object by field. */
  static Term raw(Map<String, Term> texts) {
    String members =
        texts.entrySet().stream()
            .map(
                field ->
                    "to_json(%s)::VARCHAR || ':' || to_json(%s)::VARCHAR"
                        .formatted(Sql.text(field.getKey()), field.getValue()))
            .collect(joining(", "));
    return texts.isEmpty()
        ? Term.nothing(Sql.TEXT)
        : Term.of(
            Sql.TEXT, "'{' || nullif(concat_ws(',', " + members + "), '') || '}'", texts.values());
  }

  /** The text that a stored entry's field had where it could not be read. */
  static Term rawOf(Table stored, String field) {
    return stored
        .find(RAW)
        .map(raw -> Term.of(Sql.TEXT, rawIn(raw.term().id(), field), raw.term()))
        .orElse(Term.nothing(Sql.TEXT));
  }

  /** SQL for a field's text in the JSON of unreadable values. */
  public static String rawIn(String raw, String field) {
    return "json_extract_string(%s, %s)"
        .formatted(raw, Sql.text("/" + field.replace("~", "~0").replace("/", "~1")));
  }
}
