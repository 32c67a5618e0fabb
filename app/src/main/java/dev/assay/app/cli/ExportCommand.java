package dev.assay.app.cli;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Numerals;
import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Layout;
import dev.assay.engine.export.ExportFormat;
import dev.assay.engine.export.Exports;
import dev.assay.engine.export.SparkExport;
import dev.assay.engine.inspect.Inspection;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.StageReport;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.trial.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code assay export}. */
@Command(
    name = "export",
    description =
        "Saves rows, an HTML report, ODCS or Spark SQL, as the file's name says. Targets stay as they are.")
final class ExportCommand extends ContractCommand {

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description =
          "Rows as .parquet, .csv or .xlsx; the report as .html; ODCS as .yaml; Spark SQL as .sql.")
  private Path file = Path.of("");

  @Option(
      names = "--rows",
      paramLabel = "WHICH",
      description = "good, the default, or quarantined.")
  private @Nullable String rows;

  ExportCommand(Map<String, String> variables, Output output) {
    super(variables, output);
  }

  @Override
  public Integer call() {
    return withPlan(this::perform);
  }

  private int perform(Plan plan) {
    ExportFormat format = ExportFormat.of(file);
    if (rows != null && (!rows.matches("good|quarantined") || !format.holdsRows())) {
      throw Failure.contract(
          "--rows takes good or quarantined, and a .parquet, .csv or .xlsx file.", Span.NONE);
    }
    Stage stage = Trial.stage(Trial.sound(plan), options.stage);
    if (format == ExportFormat.SPARK_SQL) {
      return done(
          Foreground.run(
              output,
              job -> {
                SparkExport.write(plan, stage, file, variables, job);
                return new Report(null, null, List.of(), List.of());
              }),
          null);
    }
    return format == ExportFormat.ODCS
        ? done(Losses.of(Exports.odcs(plan, stage, file)), null)
        : Foreground.run(output, job -> evaluated(plan, stage, format, job)).getAsInt();
  }

  /** Gives the printing of the result, which waits until the progress is off the terminal. */
  private IntSupplier evaluated(Plan plan, Stage stage, ExportFormat format, Job job) {
    try (Trial trial = new Trial(variables, job)) {
      boolean quarantined = "quarantined".equals(rows);
      boolean stored =
          format == ExportFormat.PARQUET || (format == ExportFormat.CSV && !quarantined);
      Outcome outcome = trial.outcome(plan, stage, stored ? Layout::forRun : Layout::forEditing);
      Exports exports = new Exports(new Inspection(trial.evaluator(), outcome.flow(), null), plan);
      Long written =
          format == ExportFormat.HTML
              ? null
              : Long.valueOf(quarantined ? exports.quarantined(file) : exports.good(file));
      if (written == null) {
        exports.report(outcome, file);
      }
      List<Diagnostic> notes =
          Stream.concat(
                  outcome.gates().stream().map(gate -> "A run would stop: " + gate.message()),
                  exports.malformedNote().stream())
              .map(note -> Diagnostic.warning(note, Span.NONE))
              .toList();
      return () ->
          done(new Report(null, null, notes, List.of(StageReport.of(outcome, false))), written);
    }
  }

  private int done(Report report, @Nullable Long written) {
    return output.report(
        options.contract,
        report,
        List.of("Wrote " + (written == null ? "" : Numerals.count(written, "row") + " to ") + file),
        keys ->
            keys.put("file", file.toAbsolutePath().normalize().toString()).put("rows", written));
  }
}
