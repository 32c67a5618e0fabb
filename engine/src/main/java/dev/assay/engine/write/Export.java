package dev.assay.engine.write;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.rel.Table;
import java.nio.file.Path;

/** Saves some of a preview's rows as a Parquet file. */
public final class Export {
  private Export() {}

  /**
   * Writes the rows, unless the contract itself uses that file.
   *
   * @param rows as they may leave the stage: the flow's output, its quarantine's entries, or rows
   *     that its outbound has prepared
   * @return the number of rows written
   */
  public static long write(Evaluator evaluator, Plan plan, Table rows, Path file) {
    Path place = file.toAbsolutePath().normalize();
    for (Stage stage : plan.stages()) {
      boolean stored =
          stage.target() != null && stage.target().places().stream().anyMatch(place::startsWith);
      if (stored
          || stage.reads().stream().anyMatch(source -> SourceFiles.wouldRead(source, place))) {
        throw Failure.contract(
            "The contract reads or writes " + place + ". Export to another place.", Span.NONE);
      }
    }
    evaluator.session().job().begin("Writing " + place.getFileName());
    try (Staging staging = new Staging(Span.NONE)) {
      long written = TableWriter.write(evaluator, rows, staging.stage(place), false, Span.NONE);
      staging.commit();
      return written;
    }
  }
}
