package dev.assay.engine.inspect;

import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Stop;

/** How a row ended. */
public enum Fate {
  GOOD,
  QUARANTINED,
  DEDUPLICATED,
  FILTERED,
  MALFORMED,
  /** It goes on: to the next step, or into the rows that a step makes of it. */
  ONWARD,
  /** Nothing has stopped it, but not every rule has judged it. */
  UNKNOWN;

  /** The fate of the rows that reach the end of a flow. */
  public static Fate ofSurvivors(Flow flow) {
    boolean judged =
        flow.stops().stream().allMatch(Stop::evaluable)
            && flow.checks().stream().allMatch(check -> check.failing() != null);
    return judged ? GOOD : UNKNOWN;
  }
}
