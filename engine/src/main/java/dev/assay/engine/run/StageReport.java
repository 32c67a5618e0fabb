package dev.assay.engine.run;

import dev.assay.engine.core.Failure;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.tally.Counts;
import dev.assay.engine.tally.MeasureResult;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.RuleResult;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What came of one stage. A path is null where no such file exists.
 *
 * @param written whether this run wrote the target
 */
public record StageReport(
    String stage,
    Counts counts,
    List<RuleResult> rules,
    List<MeasureResult> measures,
    boolean written,
    @Nullable Path target,
    @Nullable Path quarantine,
    @Nullable Path malformed) {

  public static StageReport of(Outcome outcome, boolean written) {
    return of(
        outcome.flow().stage(), outcome.counts(), outcome.rules(), outcome.measures(), written);
  }

  /**
   * For a stage that judged no row: {@code idle} because it had none, or else because it failed.
   */
  static StageReport without(Stage stage, boolean idle) {
    List<RuleResult> rules =
        stage.rules().stream()
            .map(rule -> new RuleResult(rule.label(), List.of(), true, 0, 0))
            .toList();
    return of(stage, Counts.NONE, idle ? rules : List.of(), List.of(), false);
  }

  public Map<String, Long> countsByName() {
    Map<String, Long> named = new LinkedHashMap<>();
    named.put("source", counts.source());
    named.put("malformed", counts.malformed());
    named.put("deduplicated", counts.deduplicated());
    named.put("filtered", counts.filtered());
    named.put("reshaped", counts.reshaped());
    named.put("total", counts.total());
    named.put("good", counts.good());
    named.put("quarantined", counts.quarantined());
    return named;
  }

  private static StageReport of(
      Stage stage,
      Counts counts,
      List<RuleResult> rules,
      List<MeasureResult> measures,
      boolean written) {
    Target target = stage.target();
    return new StageReport(
        stage.name(),
        counts,
        rules,
        measures,
        written,
        existing(target, Target::path),
        existing(target, Target::quarantine),
        existing(target, Target::malformed));
  }

  private static @Nullable Path existing(@Nullable Target target, Function<Target, Path> place) {
    if (target == null) {
      return null;
    }
    Path path = place.apply(target);
    try {
      return target.volume().isFolder(path) || target.volume().exists(path) ? path : null;
    } catch (Failure _) {
      // The bucket cannot be reached, which is reported by itself.
      return null;
    }
  }
}
