package dev.assay.engine.live;

import dev.assay.engine.bind.Mode;
import dev.assay.engine.bind.Pipeline;
import dev.assay.engine.bind.Reader;
import dev.assay.engine.bind.Stamp;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.eval.Layout;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.Tally;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Counts stages of a plan. A step or rule that fails on the rows is left out, and the rest go on.
 */
final class Evaluation {
  private final Plan plan;
  private final Stamp stamp;
  private final Evaluator evaluator;
  private final Reader reader;
  private final Mode mode;
  private final Map<Span, Diagnostic> failed = new LinkedHashMap<>();
  private final List<Diagnostic> found = new ArrayList<>();
  private final Set<String> unforeseen = new HashSet<>();
  private Pipeline pipeline;

  Evaluation(Plan plan, Stamp stamp, Evaluator evaluator, Reader reader, boolean onlyNew) {
    mode = onlyNew ? Mode.NEXT : Mode.WHOLE;
    this.plan = plan;
    this.stamp = stamp;
    this.evaluator = evaluator;
    this.reader = reader;
    pipeline =
        new Pipeline(
            plan,
            reader,
            evaluator.dialect(),
            stamp,
            stage -> !unforeseen.contains(stage.name()),
            failed,
            _ -> mode);
  }

  /**
   * {@code loaded} hears of the flow once its rows can be looked at. Empty where the stage has
   * nothing to read.
   */
  Optional<Outcome> outcome(Stage stage, Consumer<Flow> loaded) {
    doWithoutMissingFiles(stage);
    while (true) {
      Flow flow = pipeline.flow(stage).orElse(null);
      found.addAll(pipeline.load(stage).portion().notes());
      if (flow == null) {
        return Optional.empty();
      }
      try {
        Layout.forEditing(flow, evaluator);
        loaded.accept(flow);
        Outcome outcome = Tally.of(flow, evaluator, stamp.now());
        found.addAll(outcome.gates());
        found.addAll(outcome.notes());
        return Optional.of(outcome);
      } catch (Failure failure) {
        Failure discreet = plan.stages().stream().reduce(failure, Tally::discreet, (a, _) -> a);
        if (failure.kind() == Failure.Kind.RESOURCE
            || failed.putIfAbsent(failure.diagnostic().span(), discreet.diagnostic()) != null) {
          throw discreet;
        }
        pipeline =
            new Pipeline(
                plan,
                reader,
                evaluator.dialect(),
                stamp,
                each -> !unforeseen.contains(each.name()),
                failed,
                _ -> mode);
      }
    }
  }

  /** The stage bound to its columns, before any row is converted or judged. */
  Optional<Flow> flow(Stage stage) {
    doWithoutMissingFiles(stage);
    return pipeline.flow(stage);
  }

  List<Diagnostic> diagnostics() {
    return Stream.concat(
            pipeline.flows().stream()
                .flatMap(flow -> flow.failures().stream())
                .map(Failure::diagnostic),
            found.stream())
        .toList();
  }

  /**
   * Raw files are often moved away once they are loaded. Later stages are then shown on what is
   * stored.
   */
  private void doWithoutMissingFiles(Stage stage) {
    for (Stage earlier : plan.stages().subList(0, plan.stages().indexOf(stage))) {
      Source source = earlier.source();
      Target target = earlier.target();
      if (source != null
          && source.feed() == null
          && target != null
          && Files.exists(target.path())
          && plan.writersOf(source).isEmpty()
          && SourceFiles.list(source).isEmpty()
          && unforeseen.add(earlier.name())) {
        found.add(
            earlier.policy().skipEmpty() || earlier.loading().incremental()
                ? Pipeline.skipped(earlier)
                : Pipeline.noMatch(source).diagnostic());
      }
    }
  }
}
