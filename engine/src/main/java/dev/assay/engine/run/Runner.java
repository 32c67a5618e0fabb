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
  private final Runnable checkpoint;

  /** {@code variables} are the process's environment. */
  public Runner(Map<String, String> variables) {
    this(variables, () -> {});
  }

  /** {@code checkpoint} hears of each step of a commit, at which a test can bring about a fault. */
  Runner(Map<String, String> variables, Runnable checkpoint) {
    this.variables = variables;
    this.checkpoint = checkpoint;
  }

  /** Holds the contract against its data's columns, and judges no row. */
  public Report check(Path contract, String text, Selection selection, Job job) {
    return perform(new RunRequest(contract, text, selection, true, false), job, Run::check);
  }

  /**
   * Checks every chosen stage, and then runs them in order.
   *
   * @throws Cancelled where the job was cancelled. Stages that were committed by then stay so.
   */
  public Report run(RunRequest request, Job job) {
    return perform(request, job, run -> run.execute(run.connect() && run.check()));
  }

  private Report perform(RunRequest request, Job job, Consumer<Run> work) {
    // DuckDB takes a moment to start, in which the contract is compiled.
    CompletableFuture<Store> opening =
        CompletableFuture.supplyAsync(
            () ->
                Store.forRun(
                    variables, request.contract().toAbsolutePath().resolveSibling(""), job),
            Thread::startVirtualThread);
    try (Hashes hashes = new Hashes()) {
      Plan plan =
          new Planner(variables).plan(request.contract(), request.text(), request.selection());
      Stamp stamp = Stamp.of(UUID.randomUUID().toString(), Instant.now(), variables);
      Run run =
          new Run(
              new StageRun.Context(plan, request, stamp, hashes, checkpoint),
              variables,
              opening.join(),
              job);
      work.accept(run);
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
