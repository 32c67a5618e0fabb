package dev.assay.engine.export;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.inspect.Excerpt;
import dev.assay.engine.inspect.Inspection;
import dev.assay.engine.inspect.Subset;
import dev.assay.engine.inspect.View;
import dev.assay.engine.odcs.OdcsExport;
import dev.assay.engine.odcs.OdcsImport;
import dev.assay.engine.odcs.Translation;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.report.HtmlReport;
import dev.assay.engine.stored.Quarantine;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.write.Export;
import dev.assay.engine.write.TableWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Saves some of a stage's rows. Masks apply to all of them. */
public record Exports(Inspection in, Plan plan) {
  /** The rows that the target would get. Like the others, it gives the number written. */
  public long good(Path file) {
    Table output = in.flow().output();
    return switch (formatOf(file)) {
      case PARQUET -> copy(output, file, false);
      case CSV -> copy(output.map(CsvExport::guarded), file, true);
      default -> spread(new Spreadsheet("Good", Excerpt.good(in), false), file);
    };
  }

  /** As Parquet, the entries that a run would store; else the rows with their lines and reasons. */
  public long quarantined(Path file) {
    Flow flow = in.flow();
    return formatOf(file) == ExportFormat.PARQUET && !flow.splits().isEmpty()
        ? copy(Quarantine.entries(flow, flow.splits()), file, false)
        : listed("Quarantined", View.ALL.of(Subset.Whole.QUARANTINED), file);
  }

  public long shown(View view, Path file) {
    return listed("Rows", view, file);
  }

  public void report(Outcome outcome, Path file) {
    Export.write(
        plan,
        file,
        Export.text(new HtmlReport(in, plan, outcome).render(Instant.now(), malformedNote())));
  }

  /** Both are YAML, so a slip of the name could cost a contract: only ODCS is replaced. */
  public static Translation odcs(Plan plan, Stage stage, Path file) {
    if (Files.exists(file) && !OdcsImport.recognises(file)) {
      throw Failure.contract(
          file + " exists, and is no ODCS file. Export to another place.", Span.NONE);
    }
    Translation odcs = OdcsExport.of(plan, stage);
    Export.write(plan, file, Export.text(odcs.text()));
    return odcs;
  }

  /**
   * What to tell whoever takes an export for the whole file, if any records are in no stage's rows.
   */
  public Optional<String> malformedNote() {
    long malformed = malformedBehind(in.flow().source().space(), new HashSet<>());
    return Optional.of(
            String.format(
                Locale.ROOT,
                "Malformed records are no rows, and are not in this file. The source has %,d; a run keeps them under _malformed.",
                malformed))
        .filter(_ -> malformed > 0);
  }

  private static long malformedBehind(Space space, Set<String> seen) {
    return !seen.add(space.key())
        ? 0
        : switch (space) {
          case Space.Read read -> read.batch().malformed();
          case Space.Derived derived ->
              derived.query().inputs().stream()
                  .mapToLong(input -> malformedBehind(input.rows().space(), seen))
                  .sum();
        };
  }

  private long listed(String title, View view, Path file) {
    Excerpt rows = Excerpt.of(in, view);
    return formatOf(file) == ExportFormat.PARQUET
        ? copy(rows.table(), file, false)
        : spread(new Spreadsheet(title, rows, true), file);
  }

  private long copy(Table rows, Path file, boolean csv) {
    return write(
        file,
        in.evaluator().count(rows.rows()),
        staged -> TableWriter.write(in.evaluator(), rows, staged, csv, Span.NONE));
  }

  private long spread(Spreadsheet sheet, Path file) {
    return write(
        file,
        sheet.rows().size(),
        staged ->
            formatOf(file) == ExportFormat.CSV
                ? CsvExport.write(sheet, staged)
                : ExcelExport.write(sheet, staged, ExcelExport.SHEET_ROWS));
  }

  private long write(Path file, long expected, Export.Content content) {
    if (in.flow().source().columns().isEmpty()) {
      throw Failure.resource("The source is empty, so there is nothing to export.", Span.NONE);
    }
    in.evaluator().session().job().begin("Writing " + file.getFileName());
    return Export.write(
        plan,
        file,
        staged -> {
          long written = content.writeTo(staged);
          if (written != expected) {
            throw Failure.resource(
                expected
                    + " rows were counted, but "
                    + written
                    + " were written. Did a file change meanwhile?",
                Span.NONE);
          }
          return written;
        });
  }

  private static ExportFormat formatOf(Path file) {
    ExportFormat format = ExportFormat.of(file);
    if (!format.holdsRows()) {
      throw Failure.contract("Rows are exported as .parquet, .csv or .xlsx.", Span.NONE);
    }
    return format;
  }
}
