package dev.assay.engine.plan;

import org.jspecify.annotations.Nullable;

/**
 * A measure of the good rows, with its bounds.
 *
 * @param sql a query or a bare aggregate; null where a diagnostic says what is wrong with the rule
 * @param subject what is measured
 */
public record DatasetRule(Label label, Subject subject, @Nullable SqlText sql, Bounds bounds) {
  /** Service levels also measure what no SQL over the good rows could. */
  public enum Subject {
    GOOD_ROWS,
    SOURCE_COUNT,
    TOTAL_COUNT,
    QUARANTINED_COUNT,
    HOURS_SINCE_SOURCE_CHANGED
  }
}
