package dev.assay.engine.plan;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of time in UTC. A null end is open.
 *
 * @param until the first moment that lies outside
 */
public record Window(@Nullable LocalDateTime from, @Nullable LocalDateTime until) {
  public static final Window OPEN = new Window(null, null);

  /** Both ends are inside, and a last day counts whole. */
  public static Window of(@Nullable String first, @Nullable String last, Span span) {
    LocalDateTime from = first == null ? null : moment(first, span);
    LocalDateTime until =
        last == null
            ? null
            : last.contains(":")
                ? moment(last, span).plusNanos(1000)
                : moment(last, span).plusDays(1);
    if (from != null && until != null && !from.isBefore(until)) {
      throw Failure.contract(
          "The first day, " + first + ", is after the last, " + last + ".", span);
    }
    return new Window(from, until);
  }

  public boolean isOpen() {
    return from == null && until == null;
  }

  /** SQL that is true where a timestamp lies inside. */
  public String holds(String moment) {
    return "(%s AND %s)"
        .formatted(
            from == null ? "true" : moment + " >= " + literal(from),
            until == null ? "true" : moment + " < " + literal(until));
  }

  private static String literal(LocalDateTime moment) {
    return "TIMESTAMP '" + moment.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME) + "'";
  }

  /** Reads a day or a moment that a contract or a caller wrote. */
  public static LocalDateTime moment(String text, Span span) {
    try {
      return text.contains(":")
          ? LocalDateTime.parse(text.replace(' ', 'T').replaceFirst("Z$", ""))
          : LocalDate.parse(text).atStartOfDay();
    } catch (DateTimeParseException _) {
      throw Failure.contract("Write \"" + text + "\" as 2026-01-31 or 2026-01-31 18:00:00.", span);
    }
  }
}
