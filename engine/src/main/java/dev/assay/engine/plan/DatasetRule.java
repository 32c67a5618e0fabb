package dev.assay.engine.plan;

import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A measure of the good rows, with its bounds.
 *
 * @param sql a query or a bare aggregate; null where a diagnostic says what is wrong with the rule
 * @param subject what is measured
 * @param drop set where earlier runs give the bounds
 */
public record DatasetRule(
    Label label, Subject subject, @Nullable SqlText sql, Bounds bounds, @Nullable Drop drop) {
  public DatasetRule(Label label, Subject subject, @Nullable SqlText sql, Bounds bounds) {
    this(label, subject, sql, bounds, null);
  }

  /** The share by which a count may lie below the mean of the runs in a stretch of time. */
  public record Drop(BigDecimal share, Duration lookback) {}

  /** Service levels also measure what no SQL over the good rows could. */
  public enum Subject {
    GOOD_ROWS,
    /** The good rows that repeat an earlier one's key. */
    REPEATS,
    /** The rows that reach the first rules. */
    TYPED_ROWS,
    SOURCE_COUNT,
    TOTAL_COUNT,
    QUARANTINED_COUNT,
    MALFORMED_COUNT,
    PASS_RATE,
    HOURS_SINCE_SOURCE_CHANGED;

    /** Whether the rule's SQL gives the value. */
    public boolean isQueried() {
      return isOfGoodRows() || this == TYPED_ROWS;
    }

    public boolean isOfGoodRows() {
      return this == GOOD_ROWS || this == REPEATS;
    }
  }
}
