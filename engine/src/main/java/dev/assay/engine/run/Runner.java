package dev.assay.engine.run;

import dev.assay.engine.bind.Stamp;
import dev.assay.engine.core.Cancelled;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.eval.Store;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.plan.Plan;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Checks and runs contracts. Whatever goes wrong is in the report. */
public final class Runner {
  private final Map<String, String> variables;

  /** {@code variables} are the process's environment. */
  public Runner(Map<String, String> variables) {
    this.variables = variables;
  }

  /** Holds the contract against its data's columns, and judges no row. */
  public Report check(Path contract, String text, Selection selection, Job job) {
    return perform(new RunRequest(contract, text, selection, true, false), job, _ -> {});
  }

  /**
   * Checks every chosen stage, and then runs them in order.
   *
   * @throws Cancelled where the job was cancelled. Stages that were committed by then stay so.
   */
  public Report run(RunRequest request, Job job) {
    return perform(request, job, Run::execute);
  }

  private Report perform(RunRequest request, Job job, Consumer<Run> afterCheck) {
    // DuckDB takes a moment to start, in which the contract is compiled.
    CompletableFuture<Store> opening =
        CompletableFuture.supplyAsync(Store::new, Thread::startVirtualThread);
    try {
      Plan plan =
          new Planner(variables).plan(request.contract(), request.text(), request.selection());
      Run run =
          new Run(
              plan,
              request,
              Stamp.of(UUID.randomUUID().toString(), Instant.now(), variables),
              opening.join(),
              job);
      if (run.check()) {
        afterCheck.accept(run);
      }
      return run.report();
    } catch (Cancelled cancelled) {
      throw cancelled;
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      return Report.of(Failure.of(e));
    } finally {
      opening.thenAccept(Store::close).exceptionally(_ -> null).join();
    }
  }
}
