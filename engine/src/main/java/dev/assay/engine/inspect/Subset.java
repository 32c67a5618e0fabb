package dev.assay.engine.inspect;

/** Which of a stage's rows to look at. It names rules and steps, and so outlives edits. */
public sealed interface Subset {
  /** The sets that every stage has. */
  enum Whole implements Subset {
    /** Every row, wherever it ended. */
    ALL,
    /** Those that reached the rules. */
    JUDGED,
    GOOD,
    QUARANTINED,
    UNREADABLE,
    MALFORMED,
    NEWLY_QUARANTINED,
    RELEASED
  }

  /** The rows that fail a rule, or some of them. */
  record Failing(String rule, Share share) implements Subset {}

  /** Which of a rule's failing rows. */
  enum Share {
    ALL,
    /** Those that no other rule quarantines. */
    ONLY,
    /** Those that fail for being empty. */
    EMPTY
  }

  /** Rows at a point of the flow. */
  record At(Point.Id point, Part part) implements Subset {}

  /** Which of the rows at a point. */
  enum Part {
    STANDING,
    REMOVED,
    CHANGED
  }
}
