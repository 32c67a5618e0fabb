package dev.assay.engine.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.bind.Load;
import dev.assay.engine.bind.Mode;
import dev.assay.engine.bind.Pipeline;
import dev.assay.engine.bind.Stamp;
import dev.assay.engine.core.Cancelled;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.eval.Layout;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.increment.Watermark;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.ledger.Entry;
import dev.assay.engine.ledger.Json;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.ledger.Transaction;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.storage.Mirror;
import dev.assay.engine.stored.Place;
import dev.assay.engine.stored.Recheck;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.Tally;
import dev.assay.engine.write.DeltaWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates one stage and, in a real run, commits it. Whatever happens, it leaves a report and an
 * entry for the log.
 */
final class StageRun {
  /** What the stages of a run share. {@code checkpoint} hears of each step of a commit. */
  record Context(Plan plan, RunRequest request, Stamp stamp, Hashes hashes, Runnable checkpoint) {
    /** A message without secrets, and with a bucket's files under their addresses. */
    String shown(String message) {
      return plan.secrets().hide(Mirror.withAddresses(message, plan.file().resolveSibling("")));
    }
  }

  private final Context context;
  private final Stage stage;
  private final Mode mode;
  private final Instant began = Instant.now();
  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private final Set<Failure.Kind> faults = EnumSet.noneOf(Failure.Kind.class);
  private @Nullable Outcome outcome;
  private @Nullable Entry committed;
  private boolean cancelled;
  private long latestCommit;

  StageRun(Context context, Stage stage, Mode mode) {
    this.context = context;
    this.stage = stage;
    this.mode = mode.in(stage);
  }

  void perform(Evaluator evaluator, Function<Stage, Mode> modes) {
    boolean dry = context.request.dryRun();
    Witness witness =
        new Witness(
            evaluator.reader(), context.hashes, source -> !dry && stage.reads().contains(source));
    Pipeline pipeline =
        new Pipeline(
            context.plan,
            witness,
            evaluator.dialect(),
            context.stamp,
            _ -> dry,
            Map.of(),
            each -> each.equals(stage) ? mode : modes.apply(each));
    try {
      stage.reads().forEach(source -> source.volume().refresh());
      Target target = stage.target();
      if (target != null && !dry) {
        latestCommit = Ledger.of(target).latestCommit();
      }
      Load load = pipeline.load(stage);
      diagnostics.addAll(load.portion().notes());
      outcome = load.flow().flatMap(flow -> evaluate(load, flow, evaluator)).orElse(null);
      noteLeftBehind(load, evaluator);
      if (target != null && outcome != null && faults.isEmpty()) {
        DeltaWriter.check(target, mode.replaces(target));
      }
      if (!dry && (outcome != null || faults.isEmpty())) {
        commit(load, pipeline, evaluator, witness);
      } else if (outcome != null && faults.isEmpty() && stage.target() != null) {
        Commit.requireGuards(load, pipeline, pipeline.blend(load), evaluator);
      }
    } catch (Cancelled e) {
      cancelled = true;
      throw e;
    } catch (RuntimeException | OutOfMemoryError e) {
      fail(cause(Tally.discreet(Failure.of(e), stage), witness));
    }
  }

  void fail(Failure failure) {
    faults.add(failure.kind());
    diagnostics.add(failure.diagnostic());
  }

  Stage stage() {
    return stage;
  }

  List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  Set<Failure.Kind> faults() {
    return faults;
  }

  boolean isCommitted() {
    return committed != null;
  }

  /** Whether it had any rows to judge, or failed. */
  boolean didSomething() {
    return outcome != null || !faults.isEmpty();
  }

  StageReport report() {
    return outcome == null
        ? StageReport.without(stage, faults.isEmpty())
        : StageReport.of(outcome, committed != null && faults.isEmpty());
  }

  Entry entry() {
    if (committed != null) {
      return committed;
    }
    StageReport report = report();
    Map<String, Long> failures = new LinkedHashMap<>();
    report.rules().forEach(rule -> failures.put(rule.label().name(), rule.failed()));
    RunLog log = new RunLog(stage.log());
    return new Entry(
        Json.FORMAT,
        context.stamp.runId(),
        stage.name(),
        mode.word(),
        cancelled ? "cancelled" : Report.of(null, faults, List.of(), List.of()).status(),
        diagnostics.stream()
            .filter(Diagnostic::isError)
            .map(Diagnostic::message)
            .map(context::shown)
            .distinct()
            .collect(joining("\n")),
        began.toString(),
        Instant.now().toString(),
        log.nameOf(context.plan.file()),
        context.plan.secrets().hide(context.plan.text()),
        stage.target() == null ? "" : log.nameOf(stage.target().path()),
        report.countsByName(),
        failures,
        null);
  }

  private Optional<Outcome> evaluate(Load load, Flow flow, Evaluator evaluator) {
    if (!flow.failures().isEmpty()) {
      flow.failures().forEach(this::fail);
      return Optional.empty();
    }
    if (load.portion().watermark() != null || load.recheck() != null) {
      // The rows as they were read are needed again at the commit.
      evaluator.keep(flow.source().space(), flow.source().space().terms());
    }
    Layout.forRun(flow, evaluator);
    Outcome result = Tally.of(flow, evaluator, context.stamp.now());
    if (result.counts().source() == 0 && isNoBatch(load)) {
      return Optional.of(
          new Outcome(
              flow,
              result.counts(),
              result.stops(),
              result.rules(),
              List.of(),
              List.of(),
              List.of()));
    }
    diagnostics.addAll(result.notes());
    result.gates().forEach(gate -> fail(new Failure(Failure.Kind.DATA, gate)));
    return Optional.of(result);
  }

  /** Whether a load without rows only means that a file has changed and brings nothing new. */
  private boolean isNoBatch(Load load) {
    // A plain file that comes for the first time is a batch, even an empty one.
    Predicate<SourceFile> isDelivery =
        file -> file.part() == null && !Place.isPart(file.path()) && !wasLoaded(file, load);
    return load.portion().before().hasLoaded()
        && (load.portion().watermark() != null
            || load.portion().read().stream().noneMatch(isDelivery))
        && mode.window().isOpen()
        && !mode.replaces(requireNonNull(stage.target()));
  }

  private boolean wasLoaded(SourceFile file, Load load) {
    String name = Ledger.of(requireNonNull(stage.target())).nameOf(file.path());
    return load.portion().before().files().containsKey(name);
  }

  /** No row is passed over in silence. */
  private void noteLeftBehind(Load load, Evaluator evaluator) {
    Watermark watermark = load.portion().watermark();
    Recheck recheck = load.recheck();
    if (watermark != null && faults.isEmpty()) {
      // In a file that was read before, the rows behind the mark are the loaded ones.
      boolean unseen =
          mode.window().isOpen()
              && !load.portion().read().isEmpty()
              && load.portion().read().stream().noneMatch(file -> wasLoaded(file, load));
      warn(
          unseen ? evaluator.count(watermark.source().rows().and(watermark.behind())) : 0,
          "rows of new files lie behind the watermark, and are not loaded. If they are late ones, set a lookback for the future.",
          watermark.cursor().span());
    } else if (recheck != null && !recheck.post()) {
      warn(
          evaluator.count(recheck.left()),
          "quarantined rows stay active: a gate stopped their run, or a step needs their source. Run the stage again, or with --rebuild.",
          stage.span());
    }
  }

  private void warn(long count, String what, Span span) {
    if (count > 0) {
      diagnostics.add(Diagnostic.warning(String.format(Locale.ROOT, "%,d %s", count, what), span));
    }
  }

  private void commit(Load load, Pipeline pipeline, Evaluator evaluator, Witness witness) {
    Target target = requireNonNull(stage.target());
    if (outcome == null && load.portion().listed().isEmpty()) {
      return;
    }
    try (Transaction transaction =
        new Transaction(
            Ledger.of(target), evaluator.session().job(), target.span(), context.checkpoint)) {
      if (transaction.before().commit() != latestCommit) {
        throw Ledger.conflict(target.path(), target.span());
      }
      Commit commit = new Commit(load, pipeline, evaluator, witness, context.stamp, transaction);
      try {
        if (outcome == null) {
          commit.refresh(this::entry);
        } else {
          commit.store(outcome, this::entry).ifPresent(diagnostics::add);
        }
      } finally {
        committed = transaction.committed().orElse(null);
      }
      transaction
          .altered()
          .forEach(
              name ->
                  diagnostics.add(
                      Diagnostic.warning(
                          name
                              + " was changed after Assay wrote it. Its rows are kept as they are now, and assay verify will go on saying so.",
                          target.span())));
    }
  }

  /** A file that changes under a reader makes it fail in any number of ways. */
  private Failure cause(Failure failure, Witness witness) {
    try {
      if (committed == null) {
        witness.requireUnchanged();
      }
      return failure;
    } catch (Failure changed) {
      return changed;
    }
  }
}
