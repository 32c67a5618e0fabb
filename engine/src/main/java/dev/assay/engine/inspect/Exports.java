package dev.assay.engine.inspect;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.stored.Quarantine;
import dev.assay.engine.write.Export;
import java.nio.file.Path;

/** Saves a preview's good or quarantined rows as a run would store them, masks included. */
public final class Exports {
  private Exports() {}

  /** Gives the number of rows written. */
  public static long write(Inspection in, Plan plan, boolean good, Path file) {
    Flow flow = in.flow();
    if (!good && flow.splits().isEmpty()) {
      throw Failure.contract("This stage has no rules, so it quarantines nothing.", Span.NONE);
    }
    return Export.write(
        in.evaluator(), plan, good ? flow.output() : Quarantine.entries(flow, flow.splits()), file);
  }
}
