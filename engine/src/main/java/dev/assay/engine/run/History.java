package dev.assay.engine.run;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.ledger.Entry;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.ledger.Verification;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.stored.Place;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks back on a contract's runs. */
public final class History {
  private final Plan plan;
  private final List<Stage> stages;
  private final boolean everyStage;

  /** {@code stage} is null for all of them. */
  public History(Plan plan, @Nullable String stage) {
    this.plan = plan;
    everyStage = stage == null;
    if (plan.stages().isEmpty()) {
      throw Failure.contract(plan.diagnostics().getFirst());
    }
    stages =
        stage == null
            ? plan.stages()
            : List.of(
                plan.stage(stage)
                    .orElseThrow(() -> Failure.contract(plan.unknownStage(stage), Span.NONE)));
  }

  /** An entry for each stage of each run, oldest first. */
  public List<Entry> entries(Job job) {
    return logged(job).stream().map(RunLog.Logged::entry).toList();
  }

  /** Changes whenever the entries may have. It opens no file. */
  public String stamp() {
    return Keys.of(
        plan.file(),
        stages.stream()
            .map(
                stage ->
                    List.of(
                        stage.name(),
                        stage.log().file(),
                        stage.log().table(),
                        Optional.ofNullable(stage.target()).map(Target::places),
                        stage.log().file().toFile().lastModified(),
                        new RunLog(stage.log()).waiting().toFile().lastModified()))
            .toList());
  }

  /** Up to {@code most} of the rows that an entry's run quarantined. */
  public PastQuarantine quarantine(Entry entry, int most, Job job) {
    Stage stage =
        stages.stream()
            .filter(each -> each.name().equals(entry.stage()))
            .findFirst()
            .orElse(stages.getFirst());
    return PastQuarantine.of(
        Optional.ofNullable(stage.target())
            .orElseThrow(() -> Failure.contract("The stage names no target.", stage.span())),
        entry,
        most,
        job);
  }

  /**
   * What a verification found.
   *
   * @param files the number of stored files that were hashed, by stage
   */
  public record Findings(Map<String, Integer> files, Report report) {}

  /** Hashes every stored file, and follows each target's chain of entries. */
  public Findings verify(Job job) {
    // A target that a broken contract no longer names would pass unseen.
    if (stages.stream().anyMatch(stage -> stage.target() == null) && plan.hasErrors()) {
      return new Findings(
          Map.of(), new Report(null, Failure.Kind.CONTRACT, plan.diagnostics(), List.of()));
    }
    List<Diagnostic> found = new ArrayList<>();
    Map<String, Integer> files = new LinkedHashMap<>();
    stages.forEach(stage -> Run.recover(stage).ifPresent(found::add));
    List<RunLog.Logged> logged = List.of();
    try {
      logged = logged(job);
    } catch (Failure failure) {
      found.add(
          Diagnostic.warning(
              failure.diagnostic().message() + " The targets are checked without it.",
              failure.diagnostic().span()));
    }
    for (Stage stage : stages) {
      Target target = stage.target();
      if (target != null) {
        files.put(stage.name(), verify(stage, target, logged, found, job));
      }
    }
    return new Findings(
        files,
        new Report(
            null,
            found.stream().anyMatch(Diagnostic::isError) ? Failure.Kind.DATA : null,
            List.copyOf(found),
            List.of()));
  }

  private static int verify(
      Stage stage, Target target, List<RunLog.Logged> logged, List<Diagnostic> found, Job job) {
    Ledger ledger = Ledger.of(target);
    target.volume().refresh();
    List<SourceFile> parts = Place.of(target).files(target.span());
    Verification verification = Verification.of(ledger, job);
    found.addAll(verification.problems());
    // The log keeps its own copy of the chain's head, so the ledger cannot be cut short or removed
    // unseen.
    String name = new RunLog(stage.log()).nameOf(target.path());
    Optional<RunLog.Logged> latest =
        logged.reversed().stream()
            .filter(each -> each.entry().commit() != null && each.entry().target().equals(name))
            .findFirst();
    if (latest.filter(each -> !verification.entries().contains(each.sha256())).isPresent()
        && verification.problems().isEmpty()) {
      found.add(
          Verification.problem(
              target.path(),
              "has lost its record of the run "
                  + latest.get().entry().runId()
                  + " in "
                  + ledger.folder()));
    } else if (!ledger.exists()) {
      found.add(
          Diagnostic.warning(
              "No run of the stage "
                  + stage.name()
                  + " is on record, so there is nothing to verify.",
              target.span()));
    } else if (target.delta()) {
      found.addAll(DeltaAudit.of(ledger, parts));
    } else {
      Set<String> recorded = ledger.recorded().files().keySet();
      parts.stream()
          .map(SourceFile::path)
          .filter(part -> target.volume().exists(part) && !recorded.contains(ledger.nameOf(part)))
          .forEach(
              part -> found.add(Verification.problem(part, "was written by no run on record")));
    }
    return verification.files();
  }

  private List<RunLog.Logged> logged(Job job) {
    Map<String, RunLog> logs = new LinkedHashMap<>();
    stages.forEach(
        stage ->
            logs.putIfAbsent(
                stage.log().file() + "\0" + stage.log().table(), new RunLog(stage.log())));
    job.begin("Reading the run log");
    // An attached log must be detached, whatever becomes of the job.
    try (Database database = Database.open();
        Session session = database.session(new Job())) {
      return logs.values().stream()
          .flatMap(
              log -> log.read(session).stream().filter(logged -> concerns(log, logged.entry())))
          .sorted(RunLog.Logged.OLDEST_FIRST)
          .toList();
    }
  }

  /** Contracts of one folder share a log. A renamed one keeps the runs of its targets. */
  private boolean concerns(RunLog log, Entry entry) {
    return stages.stream()
        .anyMatch(
            stage ->
                (entry.contractFile().equals(log.nameOf(plan.file()))
                        && (everyStage || entry.stage().equals(stage.name())))
                    || (stage.target() != null
                        && entry.target().equals(log.nameOf(stage.target().path()))));
  }
}
