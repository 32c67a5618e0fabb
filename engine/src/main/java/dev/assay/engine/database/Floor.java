package dev.assay.engine.database;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/**
 * A value of a column below which no row is wanted. It only spares the database work: the rows that
 * come are still chosen one by one.
 *
 * @param value a number, or a time in UTC
 */
public record Floor(String column, String value) {
  /** The value as a parameter for a column of this type; empty where the two do not compare. */
  Optional<Object> parameter(String type) {
    try {
      if (type.matches("SMALLINT|INTEGER|BIGINT")) {
        return Optional.of(Long.valueOf(value));
      }
      if (type.startsWith("DECIMAL")) {
        // The mark may be the nearest float to a longer number.
        BigDecimal number = new BigDecimal(value);
        return Optional.of(number.subtract(number.abs().movePointLeft(15)));
      }
      // SQL Server's datetime counts in thirds of a hundredth, and its driver rounds those up.
      LocalDateTime time = LocalDateTime.parse(value.replace(' ', 'T')).minus(Duration.ofMillis(1));
      return switch (type) {
        case Cell.DATE -> Optional.of(time.toLocalDate());
        case Cell.TIMESTAMP -> Optional.of(time);
        case Cell.INSTANT -> Optional.of(time.atOffset(ZoneOffset.UTC));
        default -> Optional.empty();
      };
    } catch (NumberFormatException | DateTimeParseException _) {
      return Optional.empty();
    }
  }
}
