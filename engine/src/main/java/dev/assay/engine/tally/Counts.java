package dev.assay.engine.tally;

/**
 * Where a stage's rows went.
 *
 * @param reshaped the net number of rows that explodes, joins, rollups and SQL steps added
 * @param total the number that reached the types and the first rules
 */
public record Counts(
    long source,
    long malformed,
    long deduplicated,
    long filtered,
    long reshaped,
    long total,
    long good,
    long quarantined) {
  public static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, 0, 0);

  /** Whether every row is accounted for. */
  public boolean addUp() {
    return source + reshaped == malformed + deduplicated + filtered + quarantined + good;
  }
}
