package dev.assay.engine.odcs;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** ODCS spells dates as Java's DateTimeFormatter does, and contracts as strftime. */
final class DatePatterns {
  private static final List<String> JAVA =
      List.of(
          "yyyy", "yy", "MMMM", "MMM", "MM", "dd", "HH", "hh", "mm", "ss", "SSSSSS", "a", "EEEE",
          "EEE", "XXX", "uuuu", "M", "d", "H", "h", "SSS", "X", "Z");
  private static final List<String> STRFTIME =
      List.of(
          "%Y",
          "%y", "%B", "%b", "%m", "%d", "%H", "%I", "%M", "%S", "%f", "%p", "%A", "%a", "%z", "%Y",
          "%m", "%d", "%H", "%I", "%f", "%z", "%z");
  private static final Pattern JAVA_PIECE = Pattern.compile("'([^']*)'|([A-Za-z])\\2*");
  private static final Pattern STRFTIME_PIECE = Pattern.compile("%.|([A-Za-z']+)");
  private static final String UNKNOWN = "\0";

  private DatePatterns() {}

  static Optional<String> toStrftime(String pattern) {
    return whole(
        JAVA_PIECE
            .matcher(pattern)
            .replaceAll(
                piece ->
                    piece.group(1) != null
                        ? Matcher.quoteReplacement(piece.group(1))
                        : swap(piece.group(), JAVA, STRFTIME)));
  }

  static Optional<String> toJava(String pattern) {
    return whole(
        STRFTIME_PIECE
            .matcher(pattern)
            .replaceAll(
                piece ->
                    piece.group(1) != null
                        ? "'" + piece.group().replace("'", "''") + "'"
                        : swap(piece.group(), STRFTIME, JAVA)));
  }

  private static String swap(String code, List<String> from, List<String> to) {
    return from.contains(code) ? to.get(from.indexOf(code)) : UNKNOWN;
  }

  private static Optional<String> whole(String pattern) {
    return Optional.of(pattern).filter(text -> !text.contains(UNKNOWN));
  }
}
