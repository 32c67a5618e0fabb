package dev.assay.engine.tally;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.flow.Flow;
import java.util.List;
import java.util.Optional;

/**
 * A flow's exact figures.
 *
 * @param gates why a run would not write the target
 * @param notes what the user should know, though it stops nothing
 */
public record Outcome(
    Flow flow,
    Counts counts,
    List<StopResult> stops,
    List<RuleResult> rules,
    List<MeasureResult> measures,
    List<Diagnostic> gates,
    List<Diagnostic> notes) {

  public Optional<RuleResult> rule(String name) {
    return rules.stream().filter(rule -> rule.label().name().equals(name)).findFirst();
  }
}
