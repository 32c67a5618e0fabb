package dev.assay.engine.tally;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Movement;
import dev.assay.engine.flow.Split;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.Mask;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.types.Spellings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongBiFunction;
import java.util.stream.Stream;

/** Works out a flow's figures. All but the rules themselves are operations on bitmaps. */
public final class Tally {
  private static final int HINT_SAMPLE = 200;

  private final Flow flow;
  private final Evaluator evaluator;
  private final List<Diagnostic> gates = new ArrayList<>();
  private final List<Diagnostic> notes = new ArrayList<>();

  private Tally(Flow flow, Evaluator evaluator) {
    this.flow = flow;
    this.evaluator = evaluator;
  }

  /**
   * Counts a flow whose rows may not be loaded yet.
   *
   * @throws Failure at the step or rule that does not work on the rows
   */
  public static Outcome of(Flow flow, Evaluator evaluator, Instant now) {
    try {
      return new Tally(flow, evaluator).outcome(now);
    } catch (Failure failure) {
      throw discreet(failure, flow.stage());
    }
  }

  /** The database quotes the value that it failed on, which may be one to be masked. */
  public static Failure discreet(Failure failure, Stage stage) {
    Diagnostic said = failure.diagnostic();
    return stage.masks() && said.message().startsWith(Evaluator.FAILS_ON_DATA)
        ? new Failure(failure.kind(), Mask.hiddenCause(said.span()))
        : failure;
  }

  /** What a guard finds, if anything. */
  public static Optional<Diagnostic> offence(Guard guard, Flow flow, Evaluator evaluator) {
    boolean hidden = guard.about().stream().anyMatch(flow.outbound()::hides);
    return evaluator.answer(guard.offenders()).stream()
        .findFirst()
        .map(
            value ->
                Diagnostic.error(
                    guard.describe(hidden ? "***" : value), guard.offenders().blame()));
  }

  private Outcome outcome(Instant now) {
    flow.reads().forEach(read -> notes.addAll(read.batch().notes()));
    for (Guard guard : flow.guards()) {
      offence(guard, flow, evaluator).ifPresent(this::stopOrGate);
    }
    evaluator.session().job().begin("Checking rules");
    List<StopResult> stops = flow.stops().stream().map(this::stop).toList();
    Counts counts = counts(stops);
    List<RuleResult> rules = rules();
    List<MeasureResult> measures =
        flow.measures().stream().map(new Measures(flow, evaluator, counts, now)::judge).toList();
    measures.stream()
        .filter(measure -> measure.evaluable() && !measure.passed())
        .forEach(this::report);
    Span stopOnQuarantine = flow.stage().policy().stopOnQuarantine();
    if (stopOnQuarantine != null && counts.quarantined() > 0) {
      gates.add(
          Diagnostic.error(
              "%,d rows are quarantined, and the contract allows none."
                  .formatted(counts.quarantined()),
              stopOnQuarantine));
    }
    return new Outcome(
        flow, counts, stops, rules, measures, List.copyOf(gates), List.copyOf(notes));
  }

  // Past a step that cannot do its work, no figure would be right.
  private void stopOrGate(Diagnostic offence) {
    if (flow.stops().stream()
        .anyMatch(stop -> stop.kind() == Stop.Kind.STEP && stop.span().equals(offence.span()))) {
      throw new Failure(Failure.Kind.DATA, offence);
    }
    gates.add(offence);
  }

  private void report(MeasureResult measure) {
    Label label = measure.rule().label();
    String message = "The dataset rule " + label.name() + " failed: " + measure.verdict() + ".";
    if (label.stops() && flow.stage().policy().stopOnDatasetError()) {
      gates.add(Diagnostic.error(message, label.span()));
    } else {
      notes.add(Diagnostic.warning(message, label.span()));
    }
  }

  private StopResult stop(Stop stop) {
    long quarantined =
        stop.splits().stream()
            .mapToLong(split -> evaluator.count(split.quarantined().rows()))
            .sum();
    long unreadable = stop.kind() == Stop.Kind.TYPES ? evaluator.count(flow.unreadable()) : 0;
    return new StopResult(
        stop,
        evaluator.count(stop.before().rows()),
        evaluator.count(stop.after().rows()),
        quarantined,
        unreadable);
  }

  private Counts counts(List<StopResult> stops) {
    long malformed = flow.reads().stream().mapToLong(read -> read.batch().malformed()).sum();
    return new Counts(
        evaluator.count(flow.source().rows()) + malformed,
        malformed,
        -gained(Movement.Effect.DEDUPLICATED),
        -gained(Movement.Effect.FILTERED),
        gained(Movement.Effect.RESHAPED),
        evaluator.count(flow.typed().rows()),
        evaluator.count(flow.good().rows()),
        stops.stream().mapToLong(StopResult::quarantined).sum());
  }

  private long gained(Movement.Effect effect) {
    return flow.movements().stream()
        .filter(movement -> movement.effect() == effect)
        .mapToLong(
            movement ->
                evaluator.count(movement.after()) - evaluator.count(movement.before().rows()))
        .sum();
  }

  private List<RuleResult> rules() {
    Map<String, RuleResult> results = new LinkedHashMap<>();
    for (Split split : flow.splits()) {
      Collection<List<Check>> rules = split.rules().values();
      ToLongBiFunction<Rows, Boolean> alone =
          alone(
              rules.stream()
                  .filter(checks -> checks.getLast().label().stops())
                  .map(Split::failures)
                  .toList());
      for (List<Check> checks : rules) {
        Label label = checks.getLast().label();
        Rows rows = Split.failures(checks);
        long failed = evaluator.count(rows);
        boolean evaluable = checks.stream().allMatch(check -> check.failing() != null);
        RuleResult result =
            new RuleResult(
                label, checks, evaluable, failed, alone.applyAsLong(rows, label.stops()));
        results.merge(label.name(), result, Tally::sum);
        checks.stream().filter(_ -> failed > 0).forEach(this::hint);
      }
    }
    return List.copyOf(results.values());
  }

  /** Counts the failing rows of a rule, which may be one of these, that no other of them has. */
  private ToLongBiFunction<Rows, Boolean> alone(List<Rows> quarantining) {
    if (evaluator.cluster().isEmpty()) {
      Overlaps overlaps = new Overlaps(quarantining.stream().map(evaluator::found).toList());
      return (rows, quarantines) -> overlaps.only(evaluator.found(rows), quarantines);
    }
    return (rows, quarantines) -> {
      List<Rows> others = new ArrayList<>(quarantining);
      if (quarantines) {
        others.remove(others.stream().map(Rows::key).toList().indexOf(rows.key()));
      }
      return evaluator.count(rows.minus(Rows.any(rows.space(), others)));
    };
  }

  private static RuleResult sum(RuleResult a, RuleResult b) {
    List<Check> checks = Stream.concat(a.checks().stream(), b.checks().stream()).toList();
    return new RuleResult(
        a.label(),
        checks,
        a.evaluable() && b.evaluable(),
        a.failed() + b.failed(),
        a.only() + b.only());
  }

  /** Names the setting that would read values which look like another spelling. */
  private void hint(Check check) {
    Check.Original original = check.original();
    if (original == null || flow.outbound().hides(original.column())) {
      return;
    }
    String field = original.column().subject();
    evaluator
        .remember(
            Keys.of("hint", check.failures().key(), field, original.reading()),
            () ->
                Spellings.suggest(
                        field,
                        original.reading(),
                        evaluator.sample(check.failures(), original.text(), HINT_SAMPLE))
                    .map(Spellings.Hint::message)
                    .stream()
                    .toList())
        .forEach(message -> notes.add(Diagnostic.warning(message, check.label().span())));
  }
}
