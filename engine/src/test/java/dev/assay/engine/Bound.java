package dev.assay.engine;

import dev.assay.engine.bind.Pipeline;
import dev.assay.engine.bind.Stamp;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.plan.Plan;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;

/** A contract's first stage, bound to the files of a folder. */
public final class Bound {
  public static final Stamp STAMP = Stamp.of("run", Instant.EPOCH, Map.of());

  private Bound() {}

  public static Flow flow(Path folder, String text, Evaluator evaluator) {
    Plan plan =
        new Planner(Map.of())
            .plan(folder.resolve("contract.yaml"), Project.completed(text), Selection.ALL);
    return new Pipeline(plan, evaluator.reader(), evaluator.dialect(), STAMP, _ -> false, Map.of())
        .flow(plan.stages().getFirst())
        .orElseThrow();
  }
}
