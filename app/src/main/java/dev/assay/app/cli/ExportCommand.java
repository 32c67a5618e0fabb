package dev.assay.app.cli;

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
  /** {@code rows} is null for a file that holds none. */
  private record Written(Report report, @Nullable Long rows) {}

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
    Written written = Foreground.run(output, job -> write(plan, stage, format, job));
    Long count = written.rows();
    return output.report(
        options.contract,
        written.report(),
        List.of("Wrote " + (count == null ? "" : Numerals.count(count, "row") + " to ") + file),
        keys -> keys.put("file", file.toAbsolutePath().normalize().toString()).put("rows", count));
  }

  private Written write(Plan plan, Stage stage, ExportFormat format, Job job) {
    return switch (format) {
      case ODCS -> new Written(Warnings.of(Exports.odcs(plan, stage, file)), null);
      case SPARK_SQL -> {
        SparkExport.write(plan, stage, file, variables, job);
        yield new Written(Warnings.NONE, null);
      }
      case PARQUET, CSV, EXCEL, HTML -> evaluated(plan, stage, format, job);
    };
  }

  private Written evaluated(Plan plan, Stage stage, ExportFormat format, Job job) {
    try (Trial trial = new Trial(variables, job)) {
      boolean quarantined = "quarantined".equals(rows);
      boolean stored =
          format == ExportFormat.PARQUET || (format == ExportFormat.CSV && !quarantined);
      Outcome outcome = trial.outcome(plan, stage, stored ? Layout::forRun : Layout::forEditing);
      Exports exports = new Exports(new Inspection(trial.evaluator(), outcome.flow(), null), plan);
      Long count = null;
      if (format.holdsRows()) {
        count = quarantined ? exports.quarantined(file) : exports.good(file);
      } else {
        exports.report(outcome, file);
      }
      Stream<String> notes =
          Stream.concat(
              outcome.gates().stream().map(gate -> "A run would stop: " + gate.message()),
              exports.malformedNote().stream());
      return new Written(Warnings.of(notes, StageReport.of(outcome, false)), count);
    }
  }
}
