package dev.assay.engine.trial;

import dev.assay.engine.bind.Pipeline;
import dev.assay.engine.bind.Stamp;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.eval.Store;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.Tally;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A database of its own in which stages are judged as a run would judge them. */
public final class Trial implements AutoCloseable {
  private final Store store = new Store();
  private final Evaluator evaluator;
  private final Stamp stamp;

  /** {@code variables} are the process's environment. */
  public Trial(Map<String, String> variables, Job job) {
    evaluator = store.evaluator(job);
    stamp = Stamp.of("preview", Instant.now(), variables);
  }

  /** The plan itself, or a failure with its first error. */
  public static Plan sound(Plan plan) {
    for (Diagnostic diagnostic : plan.diagnostics()) {
      if (diagnostic.isError()) {
        throw Failure.contract(diagnostic);
      }
    }
    return plan;
  }

  /** The stage of that name. Without a name it is the stage default, else the last. */
  public static Stage stage(Plan plan, @Nullable String name) {
    return name == null
        ? plan.stage(Stage.DEFAULT).orElseGet(() -> plan.stages().getLast())
        : plan.stage(name).orElseThrow(() -> Failure.contract(plan.unknownStage(name), Span.NONE));
  }

  public Evaluator evaluator() {
    return evaluator;
  }

  /** The stage on its whole source, taking earlier stages as run. Wrong parts are left out. */
  public Flow bound(Plan plan, Stage stage) {
    return flow(pipeline(plan), stage);
  }

  /** The stage's figures. {@code layout} is one of {@link Layout}'s ways to store its rows. */
  public Outcome outcome(Plan plan, Stage stage, BiConsumer<Flow, Evaluator> layout) {
    try {
      Pipeline pipeline = pipeline(plan);
      Flow flow = flow(pipeline, stage);
      for (Flow bound : pipeline.flows()) {
        if (!bound.failures().isEmpty()) {
          throw bound.failures().getFirst();
        }
      }
      layout.accept(flow, evaluator);
      return Tally.of(flow, evaluator, stamp.now());
    } catch (Failure failure) {
      throw plan.stages().stream().reduce(failure, Tally::discreet, (first, _) -> first);
    }
  }

  @Override
  public void close() {
    evaluator.close();
    store.close();
  }

  private Pipeline pipeline(Plan plan) {
    return new Pipeline(plan, evaluator.reader(), evaluator.dialect(), stamp, _ -> true, Map.of());
  }

  private static Flow flow(Pipeline pipeline, Stage stage) {
    return pipeline
        .flow(stage)
        .orElseThrow(() -> Pipeline.noMatch(Objects.requireNonNull(stage.source())));
  }
}
