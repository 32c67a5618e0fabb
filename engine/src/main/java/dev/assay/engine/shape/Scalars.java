package dev.assay.engine.shape;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives a scalar's text the type that its place asks for. */
public final class Scalars {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d[\\d_]{0,60}(\\.\\d{0,60})?|\\.\\d{1,60})([eE][+-]?\\d{1,3})?");
  private static final Pattern DURATION = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,6})?) *([a-z]*)");
  private static final Map<String, Duration> UNITS =
      Map.of(
          "s|secs?|seconds?", Duration.ofSeconds(1),
          "m|mins?|minutes?", Duration.ofMinutes(1),
          "|h|hrs?|hours?", Duration.ofHours(1),
          "d|days?", Duration.ofDays(1),
          "w|weeks?", Duration.ofDays(7));

  private Scalars() {}

  public static Optional<Boolean> flag(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> Optional.of(true);
      case "false", "no", "off" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  public static Optional<BigDecimal> number(String text) {
    return NUMBER.matcher(text).matches()
        ? Optional.of(new BigDecimal(text.replace("_", "")))
        : Optional.empty();
  }

  /** A bare number counts hours. */
  public static Optional<Duration> duration(String text) {
    Matcher parts = DURATION.matcher(text.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      return Optional.empty();
    }
    double amount = Double.parseDouble(parts.group(1));
    return UNITS.entrySet().stream()
        .filter(unit -> parts.group(2).matches(unit.getKey()))
        .findFirst()
        .map(unit -> Duration.ofSeconds(Math.round(amount * (double) unit.getValue().toSeconds())));
  }
}
