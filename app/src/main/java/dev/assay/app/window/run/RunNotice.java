package dev.assay.app.window.run;

import static java.util.stream.Collectors.joining;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Words;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Severity;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.StageReport;
import dev.assay.engine.storage.Mirror;
import dev.assay.engine.tally.Counts;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells what came of the latest run or export. */
record RunNotice(Workspace workspace) {
  private static final String TOPIC = "run";
  private static final int MOST_WARNINGS = 3;

  void post(Tone tone, String message, Choice... choices) {
    workspace.notices().post(TOPIC, tone, message, choices);
  }

  void withdraw() {
    workspace.notices().withdraw(TOPIC);
  }

  void refuse(String lead, Diagnostic problem, Plan plan) {
    post(
        Tone.DANGER,
        lead + Words.problem(problem),
        workspace.document().goTo(problem, plan.text()).stream().toArray(Choice[]::new));
  }

  void report(Report report, Plan plan, Duration took) {
    String written =
        report.stages().stream()
            .filter(StageReport::written)
            .map(stage -> written(stage, plan))
            .collect(joining());
    Optional<Diagnostic> error =
        report.diagnostics().stream().filter(Diagnostic::isError).findFirst();
    if (report.failure() != null && error.isPresent()) {
      refuse("The run failed. " + written, error.get(), plan);
      return;
    }
    String warnings = warnings(report);
    String result = written.isEmpty() ? "There was nothing to write. " : written;
    post(
        warnings.isEmpty() && report.stages().stream().allMatch(stage -> failedMeasures(stage) == 0)
            ? Tone.SUCCESS
            : Tone.WARNING,
        "Ran in " + Figures.time(took) + ". " + result + warnings,
        copyingTarget(report));
  }

  private static String written(StageReport stage, Plan plan) {
    Counts counts = stage.counts();
    long failed = failedMeasures(stage);
    String title =
        plan.stages().size() == 1
            ? ""
            : plan.stage(stage.stage()).map(known -> known.title() + ": ").orElse("");
    return title
        + Figures.count(counts.good(), "row")
        + " written"
        + also(counts.quarantined(), "quarantined")
        + also(counts.malformed(), "malformed")
        + (failed == 0 ? "" : ", " + Figures.count(failed, "dataset rule") + " failed")
        + ". ";
  }

  private static long failedMeasures(StageReport stage) {
    return stage.measures().stream().filter(measure -> !measure.passed()).count();
  }

  private static String also(long count, String word) {
    return count == 0 ? "" : ", " + Figures.count(count) + " " + word;
  }

  /** Those that the preview has shown all along are no news. */
  private String warnings(Report report) {
    List<String> known =
        workspace.live().findings().get().all().stream().map(Diagnostic::message).toList();
    return report.diagnostics().stream()
        .filter(note -> note.severity() == Severity.WARNING && !known.contains(note.message()))
        .limit(MOST_WARNINGS)
        .map(Words::problem)
        .collect(joining(" "));
  }

  private static Choice[] copyingTarget(Report report) {
    return report.stages().reversed().stream()
        .flatMap(stage -> Stream.ofNullable(stage.target()))
        .limit(1)
        .map(Mirror::nameOf)
        .map(target -> new Choice("Copy the target’s path", () -> Widgets.copy(target)))
        .toArray(Choice[]::new);
  }
}
