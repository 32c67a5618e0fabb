package dev.assay.engine.bind;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Missing;
import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.flow.Measure;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.plan.DatasetRule;
import dev.assay.engine.plan.Mask;
import dev.assay.engine.plan.Phase;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.plan.Script;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Step;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import dev.assay.engine.steps.Steps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Binds one stage, in the order in which its parts act. A part that is wrong is reported and left
 * out.
 */
final class StageBinder {
  private final Stage stage;
  private final Frame frame;
  private final Model model;
  private final Map<Span, Diagnostic> failed;
  private final ScriptStep scripts;
  private final List<Failure> failures = new ArrayList<>();

  /** Rules that wait for the post steps, with why they did not fit before them. */
  private final Map<Rule, Optional<Failure>> late = new LinkedHashMap<>();

  /** Whether the plan has an error about a link, and has left it out. */
  private final boolean linkLeftOut;

  private boolean stepLeftOut;
  private boolean scriptRan;

  /** {@code failed} holds the parts that turned out not to work on the rows, by their place. */
  StageBinder(
      Stage stage,
      Frame frame,
      Map<Span, Diagnostic> failed,
      ScriptStep scripts,
      boolean linkLeftOut) {
    this.linkLeftOut = linkLeftOut;
    this.stage = stage;
    this.frame = frame;
    this.failed = failed;
    this.scripts = scripts;
    model = new Model(stage, frame, this::report);
  }

  Flow bind(List<Space.Read> reads, Stamp stamp) {
    boolean headless = frame.table().columns().isEmpty();
    frame.stop(
        Stop.Kind.SOURCE, "Source", requireNonNull(stage.source()).span(), this::preserveUpstream);
    Table typed = headless ? withoutColumns() : stepsAndRules();
    model.dropUndeclared();
    if (!headless) {
      prepareWrite();
    }
    Table good = frame.table();
    List<Measure> measures =
        stage.datasetRules().stream()
            .map(rule -> NodeGates.bounded(rule, stage, stamp.time()))
            .map(
                rule ->
                    measure(
                        rule,
                        rule.subject() == DatasetRule.Subject.TYPED_ROWS ? typed : good,
                        headless))
            .toList();
    List<Stop> stops = frame.stops();
    Exit exit =
        new Exit(
            stage,
            stamp,
            stage.masks()
                ? stops.stream().flatMap(stop -> Stream.of(stop.before(), stop.after())).toList()
                : List.of());
    if (stamp.salt() == null) {
      refuseHashes();
    }
    Table output = exit.target(good);
    if (!headless) {
      guardReplacement(output);
    }
    return new Flow(
        stage,
        stops,
        typed,
        good,
        output,
        measures,
        frame.guards(),
        reads,
        frame.links(),
        exit,
        List.copyOf(failures));
  }

  private void refuseHashes() {
    String message = "masking: hash needs a secret in the environment variable " + Mask.SALT + ".";
    stage.fields().stream()
        .filter(field -> field.mask() != null && field.mask().kind() == Mask.Kind.HASH)
        .forEach(field -> failures.add(Failure.contract(message, field.span())));
  }

  private Table stepsAndRules() {
    List<Step> post = stage.steps(Phase.POST);
    steps(stage.steps(Phase.PRE));
    frame.stop(
        Stop.Kind.TYPES,
        "Types",
        stage.settings().spanOf("model"),
        () -> {
          model.convert(true);
          if (post.isEmpty()) {
            model.complete();
          }
        });
    Table typed = frame.table();
    rules("Rules", () -> stage.rules().forEach(rule -> early(rule, !post.isEmpty())));
    steps(post);
    if (!post.isEmpty() || !late.isEmpty()) {
      rules("Post rules", () -> afterPostSteps(typed));
    }
    return typed;
  }

  /** A file without a header has no rows for the steps and rules to fail on. */
  private Table withoutColumns() {
    model.addAllEmpty();
    Table table = frame.table();
    List<Check> passed =
        stage.rules().stream()
            .map(
                rule ->
                    new Check(rule.label(), "", table, Rows.none(table.space()), List.of(), null))
            .toList();
    rules("Rules", () -> passed.forEach(frame::expect));
    return table;
  }

  private void preserveUpstream() {
    stage
        .lineage()
        .preserved()
        .forEach(
            (name, kept) ->
                frame.table().find(name).ifPresent(slot -> frame.put(slot.named(kept))));
  }

  private void steps(List<Step> steps) {
    for (int i = 0; i < steps.size(); i++) {
      // After a fault, a script would be given other rows than the contract means.
      boolean waits =
          steps.get(i).script() != null && (stepLeftOut || linkLeftOut || !failures.isEmpty());
      Step step = waits ? steps.get(i).leftOut() : steps.get(i);
      model.declare(steps.subList(i, steps.size()));
      Optional<Failure> failure =
          step.valid() ? knownFailure(step.span()).or(() -> attempt(step)) : Optional.empty();
      if (failure.isPresent()
          && step.phase() == Phase.POST
          && step.script() == null
          && model.addEmptyNamedIn(step.settings().node().words())) {
        failure = knownFailure(step.span()).or(() -> attempt(step));
      }
      failure.ifPresent(this::report);
      if (failure.isPresent() || !step.valid()) {
        frame.skip(step.kind(), step.span());
        stepLeftOut = true;
      }
    }
  }

  private Optional<Failure> attempt(Step step) {
    try {
      frame.stop(Stop.Kind.STEP, step.kind(), step.span(), () -> act(step));
      return Optional.empty();
    } catch (Failure failure) {
      return Optional.of(failure);
    }
  }

  private void act(Step step) {
    Script script = step.script();
    if (script == null) {
      Steps.named(step.kind()).action().accept(step.settings(), frame);
    } else {
      scripts.bind(script, stage, frame);
      model.distrust();
      scriptRan = true;
    }
  }

  private void rules(String title, Runnable expect) {
    frame.stop(
        Stop.Kind.RULES,
        title,
        stage.settings().block("quality").spanOf("row_rules"),
        () -> {
          expect.run();
          frame.split();
        });
  }

  private void early(Rule rule, boolean hasPostSteps) {
    if (rule.phase() == Phase.POST) {
      late.put(rule, Optional.empty());
      return;
    }
    try {
      frame.expect(check(rule));
    } catch (Failure failure) {
      if (rule.phase() == null && hasPostSteps) {
        late.put(rule, Optional.of(failure));
      } else {
        reject(rule, failure);
      }
    }
  }

  private void afterPostSteps(Table typed) {
    model.convert(false);
    model.complete();
    if (!scriptRan && stage.steps().stream().anyMatch(step -> step.kind().equals(Script.KEY))) {
      // They would pass on columns that are empty only because the script has not filled them.
      late.keySet().forEach(rule -> frame.expect(Judge.unevaluable(rule, frame.table())));
      return;
    }
    boolean grown = frame.table().names().containsAll(typed.names());
    late.forEach(
        (rule, earlier) -> {
          try {
            frame.expect(check(rule));
          } catch (Failure failure) {
            // Where the steps took columns away, the earlier complaint knows the better names.
            reject(rule, grown ? failure : earlier.orElse(failure));
          }
        });
    if (scriptRan) {
      stage.rules().stream()
          .filter(rule -> rule.phase() == null && !late.containsKey(rule))
          .forEach(rule -> checkAgain(rule, typed));
    }
    // A post step may have emptied a required field since it was checked.
    for (Rule rule : stage.rules()) {
      String field = rule.field();
      if (field != null && rule.label().name().endsWith("_required") && !late.containsKey(rule)) {
        Optional<Term> now = frame.table().find(field).map(Slot::term);
        if (now.isPresent() && !now.equals(typed.find(field).map(Slot::term))) {
          frame.expect(Judge.check(rule, frame));
        }
      }
    }
  }

  /** A rule about columns that the script did not return has had its say. */
  private void checkAgain(Rule rule, Table typed) {
    try {
      if (Judge.check(rule, typed, frame.expressions()).reads().stream()
          .map(Slot::name)
          .allMatch(name -> frame.table().find(name).isPresent() || typed.find(name).isEmpty())) {
        frame.expect(check(rule));
      }
    } catch (Failure failure) {
      reject(rule, failure);
    }
  }

  private Check check(Rule rule) {
    Optional<Failure> known = knownFailure(rule.label().span());
    if (known.isPresent()) {
      throw known.get();
    }
    Check check = Judge.check(rule, frame);
    Optional.ofNullable(stage.node())
        .map(node -> node.tolerances().get(rule.label().name()))
        .ifPresent(share -> frame.guard(NodeGates.tolerating(check, share)));
    return check;
  }

  private void guardReplacement(Table output) {
    try {
      stage
          .replaceWhere()
          .ifPresent(
              condition ->
                  frame.guard(new Replacement(condition, frame.expressions()).guard(output)));
    } catch (Failure failure) {
      report(failure);
    }
  }

  private void reject(Rule rule, Failure failure) {
    report(failure);
    frame.expect(Judge.unevaluable(rule, frame.table()));
  }

  private void prepareWrite() {
    Target target = stage.target();
    if (target == null) {
      return;
    }
    try {
      WriteSteps.bind(stage, target, frame);
    } catch (Failure failure) {
      report(failure);
    }
  }

  private Measure measure(DatasetRule rule, Table good, boolean headless) {
    Optional<Failure> failure = knownFailure(rule.label().span());
    try {
      if (failure.isEmpty()) {
        return Judge.measure(
            rule,
            good.columns().isEmpty() ? good.with(Slot.read("_", good.file(), false)) : good,
            frame.expressions());
      }
    } catch (Failure unbound) {
      if (headless) {
        // It has no value, and so fails.
        return new Measure(rule, null, List.of(), true);
      }
      failure = Optional.of(unbound);
    }
    report(failure.orElseThrow());
    return new Measure(rule, null, List.of(), false);
  }

  private Optional<Failure> knownFailure(Span part) {
    return failed.entrySet().stream()
        .filter(
            entry -> part.contains(entry.getKey().start()) && part.contains(entry.getKey().end()))
        .findFirst()
        .map(entry -> new Failure(Failure.Kind.DATA, entry.getValue()));
  }

  // A link that is left out, or a column that such a step would have made, is missing through no
  // fault of its users.
  private void report(Failure failure) {
    boolean forLink =
        failure.missing().filter(what -> what.kind() == Missing.Kind.LINK).isPresent();
    if (!stepLeftOut && !(linkLeftOut && forLink)) {
      failures.add(failure);
    }
  }
}
