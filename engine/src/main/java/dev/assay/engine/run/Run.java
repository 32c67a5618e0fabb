package dev.assay.engine.run;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.bind.Mode;
import dev.assay.engine.bind.Pipeline;
import dev.assay.engine.bind.Reader;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Lock;
import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.eval.Store;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.ledger.StagingFolders;
import dev.assay.engine.notify.Notifier;
import dev.assay.engine.plan.Loading;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.stored.Place;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a plan: every chosen stage is checked, and then each is evaluated and committed in
 * turn.
 */
final class Run {
  private final StageRun.Context context;
  private final Plan plan;
  private final RunRequest request;
  private final Modes modes;
  private final Map<String, String> variables;
  private final Store store;
  private final Job job;
  private final List<Stage> stages;
  private final Set<Diagnostic> diagnostics = new LinkedHashSet<>();
  private final Set<Failure.Kind> faults = EnumSet.noneOf(Failure.Kind.class);
  private final List<StageRun> runs = new ArrayList<>();
  private final List<Failure> refusals = new ArrayList<>();
  private @Nullable Stage refused;

  Run(StageRun.Context context, Map<String, String> variables, Store store, Job job) {
    this.context = context;
    this.variables = variables;
    this.store = store;
    this.job = job;
    plan = context.plan();
    request = context.request();
    modes = new Modes(plan, request);
    String chosen = request.selection().stage();
    stages =
        plan.stages().stream()
            .filter(stage -> chosen == null || stage.name().equals(chosen))
            .toList();
  }

  /** Finishes a commit that an earlier run could not, and says so. */
  static Optional<Diagnostic> recover(Stage stage) {
    Target target = stage.target();
    return target != null && Ledger.of(target).recover(target.span())
        ? Optional.of(
            Diagnostic.warning(
                "An earlier run was interrupted while it stored "
                    + target.path().getFileName()
                    + ". That is now finished.",
                target.span()))
        : Optional.empty();
  }

  /**
   * Says whether the run may go on. A fault of the data is left for its stage to meet, and to log.
   */
  boolean check() {
    diagnostics.addAll(plan.diagnostics());
    if (plan.hasErrors()) {
      faults.add(Failure.Kind.CONTRACT);
    } else if (!request.dryRun() && !recoverAll()) {
      return false;
    }
    if (stages.isEmpty() && !plan.stages().isEmpty()) {
      fail(
          Failure.contract(
              plan.unknownStage(requireNonNull(request.selection().stage())), Span.NONE));
    }
    modes.problem(stages).ifPresent(problem -> note(problem, Failure.Kind.CONTRACT));
    bindAll();
    return !plan.hasErrors()
        && faults.stream().allMatch(Failure.Kind.DATA::equals)
        && refusals.stream().allMatch(failure -> failure.kind() == Failure.Kind.DATA);
  }

  /** Says whether every target is whole now. */
  private boolean recoverAll() {
    for (Stage stage : plan.stages()) {
      try {
        recover(stage).ifPresent(diagnostics::add);
      } catch (Failure failure) {
        refuse(stage, failure);
        return false;
      }
    }
    return true;
  }

  /** Holds each stage against its columns, taking earlier stages as run. */
  private void bindAll() {
    try (Evaluator evaluator = store.evaluator(job)) {
      Reader reader =
          new Witness(
              evaluator.reader(),
              context.hashes(),
              source ->
                  !request.dryRun()
                      && stages.stream().anyMatch(stage -> stage.reads().contains(source)));
      Pipeline pipeline =
          new Pipeline(
              plan,
              reader,
              evaluator.dialect(),
              context.stamp(),
              request.dryRun() ? _ -> true : stages::contains,
              Map.of(),
              modes::of);
      stages.forEach(stage -> check(stage, pipeline));
      pipeline
          .flows()
          .forEach(flow -> failures(flow).forEach(failure -> refuse(flow.stage(), failure)));
    }
  }

  /** Says whether the engine can be reached. A contract with errors needs none. */
  boolean connect() {
    try {
      if (!plan.hasErrors() && !stages.isEmpty()) {
        store.connect();
      }
      return true;
    } catch (Failure failure) {
      refuse(stages.getFirst(), failure);
      return false;
    }
  }

  private List<Failure> failures(Flow flow) {
    return flow.failures().isEmpty()
        ? store.cluster().map(cluster -> cluster.refusals(flow)).orElse(List.of())
        : flow.failures();
  }

  private void check(Stage stage, Pipeline pipeline) {
    try {
      if (!request.dryRun() && !plan.hasErrors()) {
        if (stage.target() == null) {
          throw Failure.contract(
              "Name a target for the rows, as in materialization: {target_path: out.parquet}.",
              stage.span());
        }
        stage.notifications().forEach(notification -> new Notifier(variables).check(notification));
      }
      // A script runs once, in its stage's turn.
      if (stage.source() != null && !plan.awaitsColumns(stage)) {
        pipeline.flow(stage.withoutScript());
      }
    } catch (Failure failure) {
      refuse(stage, failure);
    }
  }

  /** Runs the stages if the check has passed, and else records that it has not. */
  void execute(boolean checked) {
    List<Lock> locks = new ArrayList<>();
    try {
      if (checked) {
        refusals.clear();
        refused = null;
        if (request.dryRun() || lock(locks)) {
          stages.forEach(this::execute);
          cleanUp();
        }
      }
    } finally {
      try {
        if (!request.dryRun()) {
          conclude(!locks.isEmpty());
        }
      } finally {
        locks.forEach(Lock::close);
      }
    }
  }

  Report report() {
    refusals.forEach(this::fail);
    return Report.of(
        runs.isEmpty() ? null : context.stamp().runId(),
        faults,
        diagnostics.stream().map(each -> each.withMessage(context.shown(each.message()))).toList(),
        runs.stream().map(StageRun::report).toList());
  }

  private boolean lock(List<Lock> locks) {
    for (Stage stage : stages) {
      Target target = requireNonNull(stage.target());
      Ledger ledger = Ledger.of(target);
      try {
        locks.add(ledger.lock(target.span()));
        for (Path named :
            Stream.of(target.namedQuarantine(), target.rejects().path())
                .filter(Objects::nonNull)
                .toList()) {
          // Another contract may name the same one.
          locks.add(Place.of(target, named).ledger().lock(target.span()));
        }
      } catch (Failure failure) {
        refuse(stage, failure);
        return false;
      }
      List<Path> folders =
          new ArrayList<>(
              List.of(ledger.folder(), ledger.progressFolder(), new RunLog(stage.log()).waiting()));
      target
          .places()
          .forEach(place -> folders.add(Target.isFolder(place) ? place : place.resolveSibling("")));
      StagingFolders.sweep(ledger, folders);
    }
    return true;
  }

  private void execute(Stage stage) {
    Mode mode = modes.of(stage);
    execute(stage, mode);
    if (mode.rechecks()) {
      execute(stage, Mode.RECHECK_POST);
    }
  }

  private void execute(Stage stage, Mode mode) {
    if (!faults.isEmpty()) {
      return;
    }
    StageRun run = new StageRun(context, stage, mode);
    runs.add(run);
    try (Evaluator evaluator = store.evaluator(job)) {
      run.perform(evaluator, modes::of);
    }
    if (mode.equals(Mode.RECHECK_POST) && !run.didSomething()) {
      runs.removeLast();
    }
    faults.addAll(run.faults());
    diagnostics.addAll(run.diagnostics());
    if (!request.dryRun()) {
      store.clear();
    }
  }

  // A trial on other paths must not take away what the real target has yet to load.
  private void cleanUp() {
    if (request.dryRun()
        || !faults.isEmpty()
        || request.mode().rechecks()
        || request.selection().target() != null
        || request.selection().source() != null) {
      return;
    }
    for (Stage stage : stages) {
      Loading.Cleanup how = stage.loading().cleanup();
      for (Diagnostic problem :
          how == null ? List.<Diagnostic>of() : new Cleanup(plan, stage, how).perform(stages)) {
        note(problem, Failure.Kind.RESOURCE);
      }
    }
  }

  /** Logs and tells what happened, also where the job was cancelled. */
  private void conclude(boolean locked) {
    List<StageRun> all = Stream.concat(runs.stream(), refusal().stream()).toList();
    // A wrong contract that has never run leaves no trace.
    log(
        all.stream()
            .filter(
                run ->
                    locked
                        || !run.faults().contains(Failure.Kind.CONTRACT)
                        || Files.exists(run.stage().log().file()))
            .toList());
    for (StageRun run : job.isCancelled() ? List.<StageRun>of() : all) {
      if (!run.stage().notifications().isEmpty()) {
        new Notifier(variables)
            .send(run.stage(), run.entry(), run.report().measures())
            .forEach(problem -> note(problem, Failure.Kind.RESOURCE));
      }
    }
    if (locked
        && refused == null
        && !job.isCancelled()
        && !faults.contains(Failure.Kind.RESOURCE)) {
      stages.forEach(stage -> Ledger.of(requireNonNull(stage.target())).markFinished());
    }
  }

  /** Where the run was stopped before any stage, one that carries the causes into the log. */
  private Optional<StageRun> refusal() {
    if (!runs.isEmpty() || (refused == null && stages.isEmpty())) {
      return Optional.empty();
    }
    StageRun run =
        new StageRun(context, refused != null ? refused : stages.getFirst(), request.mode());
    diagnostics.stream().filter(Diagnostic::isError).map(Failure::contract).forEach(run::fail);
    refusals.forEach(run::fail);
    return Optional.of(run);
  }

  private void log(List<StageRun> all) {
    try (Evaluator evaluator = store.evaluator(new Job())) {
      all.stream()
          .filter(run -> !run.isCommitted())
          .forEach(run -> new RunLog(run.stage().log()).add(run.entry()));
      all.stream()
          .map(run -> new RunLog(run.stage().log()))
          .distinct()
          .forEach(log -> log.flush(evaluator.session()));
    } catch (Failure failure) {
      boolean waits = all.stream().anyMatch(StageRun::isCommitted);
      diagnostics.add(
          Diagnostic.warning(
              failure.diagnostic().message()
                  + (waits ? " This run's entries wait beside it for the next run." : ""),
              failure.diagnostic().span()));
    }
  }

  private void refuse(Stage stage, Failure failure) {
    refused = refused == null ? stage : refused;
    refusals.add(failure);
  }

  private void note(Diagnostic problem, Failure.Kind fault) {
    diagnostics.add(problem);
    if (problem.isError()) {
      faults.add(fault);
    }
  }

  private void fail(Failure failure) {
    faults.add(failure.kind());
    diagnostics.add(failure.diagnostic());
  }
}
