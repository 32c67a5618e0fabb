package dev.assay.engine.types;

import dev.assay.engine.types.FieldType.Kind;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Tries a few values against a format without a database. It only advises, and converts nothing.
 */
final class TimeSamples {
  private static final Map<String, String> LETTERS =
      Map.ofEntries(
          Map.entry("%Y", "uuuu"),
          Map.entry("%y", "uu"),
          Map.entry("%m", "M"),
          Map.entry("%d", "d"),
          Map.entry("%b", "MMM"),
          Map.entry("%B", "MMMM"),
          Map.entry("%a", "EEE"),
          Map.entry("%A", "EEEE"),
          Map.entry("%H", "H"),
          Map.entry("%I", "h"),
          Map.entry("%M", "mm"),
          Map.entry("%S", "ss"),
          Map.entry("%p", "a"),
          Map.entry("%z", "[XXX][XX][X]"),
          Map.entry("%Z", "VV"));
  private static final Pattern CODE = Pattern.compile("%.|T");

  private TimeSamples() {}

  static Predicate<String> test(String format, Kind kind) {
    Predicate<String> shaped = Pattern.compile(new TimePattern(format).regex()).asMatchPredicate();
    return shaped.and(sample -> exists(sample, format, kind));
  }

  private static boolean exists(String sample, String format, Kind kind) {
    boolean fraction = format.contains(".%f") || format.contains(".%n");
    String letters =
        CODE.matcher(
                format.replaceFirst("\\.%[fn]", "").replace("%d%m", "ddMM").replace("%m%d", "MMdd"))
            .replaceAll(code -> LETTERS.getOrDefault(code.group(), "'T'"));
    DateTimeFormatter formatter =
        new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern(letters)
            .toFormatter(Locale.US)
            .withResolverStyle(ResolverStyle.STRICT);
    try {
      LocalTime time =
          formatter
              .parse(fraction ? sample.replaceFirst("(:\\d\\d)\\.\\d+", "$1") : sample)
              .query(TemporalQueries.localTime());
      return kind != Kind.DATE || time == null || time.equals(LocalTime.MIDNIGHT);
    } catch (DateTimeException _) {
      return false;
    }
  }
}
