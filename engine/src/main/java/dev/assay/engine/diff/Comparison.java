package dev.assay.engine.diff;

import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.eval.Layout;
import dev.assay.engine.inspect.Difference;
import dev.assay.engine.inspect.Inspection;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.tally.Counts;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.trial.Trial;
import dev.assay.engine.yaml.Yaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One stage under two contracts.
 *
 * @param obstacle why the rows cannot be compared one by one, where there is no difference
 */
public record Comparison(
    String stage,
    Counts before,
    Counts after,
    Optional<Difference> difference,
    Optional<String> obstacle) {
  /** Each stage of either contract, or the selected one. */
  public static List<Comparison> of(
      Path old, Path changed, Selection selection, Map<String, String> variables, Job job) {
    Planner planner = new Planner(variables);
    Plan after = Trial.sound(planner.plan(changed, Yaml.read(changed), selection));
    Plan before = blaming(old, () -> earlier(planner, old, changed, selection));
    List<String> names =
        selection.stage() == null
            ? Stream.of(after, before)
                .flatMap(plan -> plan.stages().stream())
                .map(Stage::name)
                .distinct()
                .toList()
            : List.of(Trial.stage(after, selection.stage()).name());
    try (Trial trial = new Trial(variables, job)) {
      List<Comparison> stages = new ArrayList<>();
      for (String name : names) {
        Optional<Outcome> now = outcome(trial, after, name);
        stages.add(of(name, blaming(old, () -> outcome(trial, before, name)), now, trial));
      }
      return stages;
    }
  }

  /**
   * An old version is often checked out to some other folder, from where its paths lead nowhere.
   */
  private static Plan earlier(Planner planner, Path old, Path changed, Selection selection) {
    String text = Yaml.read(old);
    Plan beside = planner.plan(changed, text, selection);
    boolean finds =
        !beside.stages().isEmpty()
            && beside.stages().getFirst().reads().stream()
                .noneMatch(source -> SourceFiles.list(source).isEmpty());
    return Trial.sound(finds ? beside : planner.plan(old, text, selection));
  }

  private static Optional<Outcome> outcome(Trial trial, Plan plan, String name) {
    return plan.stage(name).map(stage -> trial.outcome(plan, stage, Layout::forEditing));
  }

  private static Comparison of(
      String name, Optional<Outcome> then, Optional<Outcome> now, Trial trial) {
    boolean both = then.isPresent() && now.isPresent();
    Optional<Difference> difference =
        both
            ? Difference.of(new Inspection(trial.evaluator(), now.get().flow(), then.get().flow()))
            : Optional.empty();
    String obstacle =
        "The stage "
            + name
            + (both ? " reads other rows than before" : " is in only one of the contracts")
            + ", so only its totals are compared.";
    return new Comparison(
        name,
        then.map(Outcome::counts).orElse(Counts.NONE),
        now.map(Outcome::counts).orElse(Counts.NONE),
        difference,
        Optional.of(obstacle).filter(_ -> difference.isEmpty()));
  }

  private static <T> T blaming(Path contract, Supplier<T> work) {
    try {
      return work.get();
    } catch (Failure failure) {
      Diagnostic cause = failure.diagnostic();
      throw new Failure(
          failure.kind(),
          new Diagnostic(
              cause.severity(),
              cause.message(),
              requireNonNullElse(cause.file(), contract),
              cause.span(),
              null));
    }
  }
}
