package dev.assay.engine.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.bind.Pipeline;
import dev.assay.engine.bind.Stamp;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.eval.Layout;
import dev.assay.engine.eval.Store;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.sql.SqlError;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.Tally;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One run of a plan: every chosen stage is checked, and then each is evaluated and committed in
 * turn.
 */
final class Run {
  private final Plan plan;
  private final RunRequest request;
  private final Stamp stamp;
  private final Store store;
  private final Job job;
  private final List<Stage> stages;
  private final Set<Diagnostic> diagnostics = new LinkedHashSet<>();
  private final Set<Failure.Kind> faults = EnumSet.noneOf(Failure.Kind.class);
  private final List<StageReport> reports = new ArrayList<>();
  private boolean executed;

  Run(Plan plan, RunRequest request, Stamp stamp, Store store, Job job) {
    this.plan = plan;
    this.request = request;
    this.stamp = stamp;
    this.store = store;
    this.job = job;
    String chosen = request.selection().stage();
    stages =
        plan.stages().stream()
            .filter(stage -> chosen == null || stage.name().equals(chosen))
            .toList();
  }

  /**
   * Says whether the run may go on. A fault of the data is left for its stage to meet, and to log.
   */
  boolean check() {
    diagnostics.addAll(plan.diagnostics());
    if (plan.hasErrors()) {
      faults.add(Failure.Kind.CONTRACT);
    }
    if (stages.isEmpty() && !plan.stages().isEmpty()) {
      fail(
          Failure.contract(
              plan.unknownStage(requireNonNull(request.selection().stage())), Span.NONE));
    }
    try (Evaluator evaluator = store.evaluator(job)) {
      Pipeline pipeline = pipeline(evaluator, request.dryRun() ? _ -> true : stages::contains);
      for (Stage stage : stages) {
        if (stage.target() == null && !request.dryRun() && !plan.hasErrors()) {
          fail(
              Failure.contract(
                  "Name a target for the rows, as in materialization: {target_path: out.parquet}.",
                  stage.span()));
        }
        try {
          if (stage.source() != null) {
            pipeline.flow(stage);
          }
        } catch (Failure failure) {
          fail(failure);
        }
      }
      pipeline.flows().stream().flatMap(flow -> flow.failures().stream()).forEach(this::fail);
    }
    return faults.stream().allMatch(Failure.Kind.DATA::equals);
  }

  void execute() {
    executed = true;
    faults.clear();
    diagnostics.retainAll(plan.diagnostics());
    for (Stage stage : stages) {
      if (faults.isEmpty()) {
        try (Evaluator evaluator = store.evaluator(job)) {
          execute(stage, evaluator);
        }
      }
      if (!request.dryRun()) {
        store.clear();
      }
    }
  }

  Report report() {
    Failure.Kind fault =
        Stream.of(Failure.Kind.CONTRACT, Failure.Kind.RESOURCE, Failure.Kind.DATA)
            .filter(faults::contains)
            .findFirst()
            .orElse(null);
    return new Report(
        executed ? stamp.runId() : null, fault, List.copyOf(diagnostics), List.copyOf(reports));
  }

  private void execute(Stage stage, Evaluator evaluator) {
    Instant began = Instant.now();
    Pipeline pipeline = pipeline(evaluator, _ -> request.dryRun());
    Outcome outcome = null;
    boolean written = false;
    try {
      Flow flow = pipeline.flow(stage).orElse(null);
      if (flow == null) {
        diagnostics.add(Pipeline.skipped(stage));
      } else if (!flow.failures().isEmpty()) {
        flow.failures().forEach(this::fail);
      } else {
        Layout.forRun(flow, evaluator);
        outcome = Tally.of(flow, evaluator, stamp.now());
        diagnostics.addAll(outcome.notes());
        outcome.gates().forEach(gate -> fail(new Failure(Failure.Kind.DATA, gate)));
        if (!request.dryRun()) {
          new Commit(
                  outcome,
                  requireNonNull(stage.target()),
                  rebuilds(stage),
                  pipeline,
                  evaluator,
                  stamp)
              .perform();
          written = faults.isEmpty();
        }
      }
    } catch (Failure | SqlError e) {
      fail(Tally.discreet(Failure.of(e), stage));
    }
    StageReport report =
        outcome == null ? StageReport.without(stage) : StageReport.of(outcome, written);
    reports.add(report);
    if (!request.dryRun()) {
      log(stage, report, began);
    }
  }

  private void log(Stage stage, StageReport report, Instant began) {
    String message =
        diagnostics.stream()
            .filter(Diagnostic::isError)
            .map(Diagnostic::message)
            .collect(joining("\n"));
    // What was committed is logged, even if the job has just been cancelled.
    try (Evaluator evaluator = store.evaluator(new Job())) {
      new RunLog(stage.log(), evaluator.session())
          .add(stamp.runId(), report, report().status(), message, began);
    } catch (Failure failure) {
      fail(failure);
    }
  }

  /** A target whose source is no other stage's target may be the only copy of its rows. */
  private boolean rebuilds(Stage stage) {
    return request.rebuild()
        && (request.selection().stage() != null
            || !plan.writersOf(requireNonNull(stage.source())).isEmpty());
  }

  private Pipeline pipeline(Evaluator evaluator, Predicate<Stage> foreseen) {
    return new Pipeline(plan, evaluator.reader(), evaluator.dialect(), stamp, foreseen, Map.of());
  }

  private void fail(Failure failure) {
    faults.add(failure.kind());
    diagnostics.add(failure.diagnostic());
  }
}
