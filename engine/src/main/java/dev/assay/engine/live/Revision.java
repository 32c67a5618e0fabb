package dev.assay.engine.live;

import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.bind.Reader;
import dev.assay.engine.bind.Stamp;
import dev.assay.engine.core.Cancelled;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Keys;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.eval.FileReader;
import dev.assay.engine.eval.Layout;
import dev.assay.engine.eval.Store;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.live.Snapshot.State;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.sql.SqlError;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The work on one request, from its text to exact figures. */
final class Revision {
  private static final int SAMPLE_ROWS = 1000;

  private final long number;
  private final Request request;
  private final Job job;
  private final Supplier<Store> store;
  private final Memory memory;
  private final Consumer<Snapshot> listener;
  private final long began = System.nanoTime();

  Revision(
      long number,
      Request request,
      Job job,
      Supplier<Store> store,
      Memory memory,
      Consumer<Snapshot> listener) {
    this.number = number;
    this.request = request;
    this.job = job;
    this.store = store;
    this.memory = memory;
    this.listener = listener;
  }

  void evaluate() {
    if (job.isCancelled()) {
      return;
    }
    Plan plan = Plan.empty(request.contract(), request.text());
    Stage stage = null;
    try {
      plan = memory.plan(request, request.text());
      stage = chosen(plan).orElse(null);
      publish(
          stage == null ? State.FAILED : State.COMPILED,
          plan,
          stage,
          null,
          List.of(),
          null,
          List.of());
      if (stage != null) {
        count(plan, stage);
      }
    } catch (Cancelled _) {
      // A newer revision is waiting.
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      Diagnostic cause = Failure.of(e).diagnostic();
      publish(
          State.FAILED,
          plan,
          stage,
          null,
          List.of(),
          null,
          stage != null && stage.source() == null ? List.of() : List.of(cause));
    }
  }

  private Optional<Stage> chosen(Plan plan) {
    return plan.stage(requireNonNullElse(request.stage(), Stage.DEFAULT))
        .or(() -> plan.stage(Stage.DEFAULT))
        .or(() -> plan.stages().reversed().stream().findFirst());
  }

  private void count(Plan plan, Stage stage) {
    Stamp stamp = memory.stamp(plan);
    List<SourceFile> files =
        plan.stages().stream().flatMap(each -> Memory.filesOf(each).stream()).toList();
    List<Outcome> outcomes = new ArrayList<>();
    try (Evaluator evaluator = store.get().evaluator(job)) {
      if (memory.meetsNewFeed(plan)
          || (FileReader.isLarge(files) && !memory.loaded.contains(files))) {
        sample(plan, stage, stamp, evaluator);
      }
      Evaluation evaluation = evaluation(plan, stamp, evaluator, evaluator.reader());
      for (Stage each : request.everyStage() ? plan.stages() : List.of(stage)) {
        Consumer<Flow> loaded =
            flow ->
                publish(
                    State.COUNTING, plan, each, flow, List.of(), null, evaluation.diagnostics());
        evaluation.outcome(each, each.equals(stage) ? loaded : _ -> {}).ifPresent(outcomes::add);
      }
      memory.loaded.clear();
      memory.loaded.add(files);
      finish(plan, stage, outcomes, evaluation.diagnostics(), stamp, evaluator);
    }
    store.get().settle();
    try (Evaluator evaluator = store.get().evaluator(job)) {
      outcomes.stream()
          .filter(outcome -> outcome.flow().stage().equals(stage))
          .forEach(outcome -> evaluator.code(outcome.flow()));
    } catch (Failure | SqlError _) {
      // The figures are out, and the next ones can do without.
    }
  }

  private void sample(Plan plan, Stage stage, Stamp stamp, Evaluator evaluator) {
    try {
      Evaluation first = evaluation(plan, stamp, evaluator, evaluator.firstRows(SAMPLE_ROWS));
      first
          .flow(stage)
          .ifPresent(flow -> publish(State.OPENED, plan, stage, flow, List.of(), null, List.of()));
      first
          .outcome(stage, _ -> {})
          .ifPresent(
              outcome ->
                  publish(
                      State.SAMPLE,
                      plan,
                      stage,
                      outcome.flow(),
                      List.of(outcome),
                      null,
                      List.of()));
    } catch (Failure _) {
      // What is wrong with the first rows is found again, and reported, on all of them.
    }
  }

  private void finish(
      Plan plan,
      Stage stage,
      List<Outcome> outcomes,
      List<Diagnostic> diagnostics,
      Stamp stamp,
      Evaluator evaluator) {
    Outcome own =
        outcomes.stream()
            .filter(outcome -> outcome.flow().stage().equals(stage))
            .findFirst()
            .orElse(null);
    String savedText = request.savedText();
    if (own == null || savedText == null) {
      publish(
          outcomes.isEmpty() ? State.FAILED : State.EXACT,
          plan,
          stage,
          own == null ? null : own.flow(),
          outcomes,
          null,
          diagnostics);
      return;
    }
    String key =
        Keys.of(
            savedText,
            stage.name(),
            String.valueOf(request.environment()),
            stamp.time(),
            request.onlyNew());
    if (savedText.equals(request.text())) {
      memory.saved.clear();
      memory.saved.put(key, own);
    }
    Outcome saved = memory.saved.get(key);
    publish(State.EXACT, plan, stage, own.flow(), outcomes, saved, diagnostics);
    if (saved == null) {
      savedOutcome(savedText, stage, stamp, evaluator)
          .ifPresent(
              found -> {
                memory.saved.clear();
                memory.saved.put(key, found);
                publish(State.EXACT, plan, stage, own.flow(), outcomes, found, diagnostics);
              });
    } else if (!savedText.equals(request.text())) {
      keep(saved, stamp, evaluator);
    }
  }

  /** Counting again finds every figure at once, and keeps the rows in the store. */
  private static void keep(Outcome saved, Stamp stamp, Evaluator evaluator) {
    try {
      Layout.forEditing(saved.flow(), evaluator);
      var _ = Tally.of(saved.flow(), evaluator, stamp.now());
    } catch (Failure _) { // The figures are out, and those of the saved text stand.
    }
  }

  private Optional<Outcome> savedOutcome(
      String text, Stage stage, Stamp stamp, Evaluator evaluator) {
    Plan plan = memory.plan(request, text);
    try {
      return plan.stage(stage.name())
          .flatMap(
              same ->
                  evaluation(plan, stamp, evaluator, evaluator.reader()).outcome(same, _ -> {}));
    } catch (Failure _) {
      return Optional.empty();
    }
  }

  private Evaluation evaluation(Plan plan, Stamp stamp, Evaluator evaluator, Reader reader) {
    return new Evaluation(plan, stamp, evaluator, memory.guarded(reader), request.onlyNew());
  }

  private void publish(
      State state,
      Plan plan,
      @Nullable Stage stage,
      @Nullable Flow flow,
      List<Outcome> outcomes,
      @Nullable Outcome saved,
      List<Diagnostic> found) {
    List<Diagnostic> diagnostics =
        Stream.concat(plan.diagnostics().stream(), found.stream())
            .map(plan.secrets()::hide)
            .distinct()
            .toList();
    listener.accept(
        new Snapshot(
            number,
            state,
            plan,
            stage,
            flow,
            List.copyOf(outcomes),
            saved,
            diagnostics,
            Duration.ofNanos(System.nanoTime() - began),
            memory.asOf()));
  }
}
