package dev.assay.engine.run;

import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.tally.Counts;
import dev.assay.engine.tally.MeasureResult;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.RuleResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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

  static StageReport without(Stage stage) {
    return of(stage, Counts.NONE, List.of(), List.of(), false);
  }

  private static StageReport of(
      Stage stage,
      Counts counts,
      List<RuleResult> rules,
      List<MeasureResult> measures,
      boolean written) {
    Optional<Target> target = Optional.ofNullable(stage.target());
    return new StageReport(
        stage.name(),
        counts,
        rules,
        measures,
        written,
        existing(target.map(Target::path)),
        existing(target.map(Target::quarantine)),
        existing(target.map(Target::malformed)));
  }

  private static @Nullable Path existing(Optional<Path> path) {
    return path.filter(Files::exists).orElse(null);
  }
}
