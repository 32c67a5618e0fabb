package dev.assay.engine.export;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.bind.Pipeline;
import dev.assay.engine.bind.Stamp;
import dev.assay.engine.core.Job;
import dev.assay.engine.eval.Cluster;
import dev.assay.engine.eval.Engine;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.eval.Store;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.write.Export;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;

/** Saves a stage as Spark SQL over its whole source. It needs no server. */
public final class SparkExport {
  private SparkExport() {}

  public static void write(
      Plan plan, Stage stage, Path file, Map<String, String> variables, Job job) {
    // The script has variables in place of these, so the real salt never gets near it.
    Instant now = Instant.now();
    Stamp stamp = new Stamp(UUID.randomUUID().toString(), now, now, UUID.randomUUID().toString());
    try (Store store =
            Store.forRun(Engine.choosing("spark", variables), plan.file().resolveSibling(""), job);
        Evaluator evaluator = store.evaluator(job)) {
      Flow flow =
          new Pipeline(plan, evaluator.reader(), evaluator.dialect(), stamp, _ -> false, Map.of())
              .flow(stage)
              .orElseThrow(() -> Pipeline.noMatch(requireNonNull(stage.source())));
      Cluster cluster = store.cluster().orElseThrow();
      var failures = flow.failures().isEmpty() ? cluster.refusals(flow) : flow.failures();
      if (!failures.isEmpty()) {
        throw failures.getFirst();
      }
      Export.write(plan, file, Export.text(cluster.script(flow, stamp)));
    }
  }
}
