package dev.assay.engine.inspect;

/** How a row ended. */
public enum Fate {
  GOOD,
  QUARANTINED,
  DEDUPLICATED,
  FILTERED,
  MALFORMED,
  /** It goes on: to the next step, or into the rows that a step makes of it. */
  ONWARD,
  /** Not judged yet. */
  UNKNOWN
}
