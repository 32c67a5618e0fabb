package dev.assay.engine.types;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A strftime pattern, as a field's {@code format} gives it. */
record TimePattern(String written) {
  private static final Pattern PIECE = Pattern.compile("(?s)%-?.?|\\s+|[^%\\s]+");
  private static final String SHORT_NUMBERS = "dmHIMS";
  private static final Map<Character, String> CODES =
      Map.ofEntries(
          Map.entry('Y', "\\d{4}"),
          Map.entry('y', "\\d\\d"),
          Map.entry('j', "\\d{1,3}"),
          Map.entry('b', "[A-Za-z]{3}"),
          Map.entry('B', "[A-Za-z]{3,9}"),
          Map.entry('a', "[A-Za-z]{3}"),
          Map.entry('A', "[A-Za-z]{6,9}"),
          Map.entry('p', "[AaPp][Mm]"),
          Map.entry('f', "\\d{1,6}"),
          Map.entry('g', "\\d{1,3}"),
          Map.entry('n', "\\d{1,9}"),
          Map.entry('z', "(Z|[+-](0\\d|1[0-5])(:?[0-5]\\d)?)"),
          Map.entry('Z', "(UTC|GMT|[A-Za-z]+/[A-Za-z_/-]+)"),
          Map.entry('%', "%"));

  /** Why no value could be read with it, or none could be read rightly. */
  Optional<String> problem() {
    String start = "The format \"" + written + "\" ";
    for (String piece : pieces()) {
      if (piece.startsWith("%") && !CODES.containsKey(code(piece)) && !isShortNumber(piece)) {
        return Optional.of(
            start + "has the unknown code " + piece + ". Common codes are %Y %m %d %H %M %S.");
      }
    }
    String codes = codes();
    if (!has("Yy")) {
      return Optional.of(start + "has no year. Write it with codes, as in \"%d/%m/%Y\".");
    } else if (has("d") && !has("mbB")) {
      return Optional.of(start + "has a day but no month. %m is the month and %M the minute.");
    } else if (codes.chars().distinct().count() < codes.length()) {
      return Optional.of(start + "has a code twice. %m is the month and %M the minute.");
    } else if (has("I") && !has("p")) {
      return Optional.of(start + "has the 12-hour code %I without %p. Add %p, or use %H.");
    }
    return Optional.empty();
  }

  /** The shape of the values. strptime alone takes 24 for a year, and "epoch" for a date. */
  String regex() {
    List<String> pieces = pieces();
    StringBuilder regex = new StringBuilder();
    for (int i = 0; i < pieces.size(); i++) {
      String piece = pieces.get(i);
      if (isShortNumber(piece)) {
        // With nothing between two numbers, only their width tells where one ends.
        boolean packed = isNumber(pieces, i - 1) || isNumber(pieces, i + 1);
        regex.append(packed ? "\\d\\d" : "\\d\\d?");
      } else if (piece.startsWith("%")) {
        regex.append(CODES.get(code(piece)));
      } else {
        regex.append(piece.isBlank() ? "\\s+" : Text.literal(piece));
      }
    }
    return regex.toString();
  }

  String forDuckDb() {
    return pieces().stream().map(piece -> piece.equals("%n") ? "%f" : piece).collect(joining());
  }

  /** Naming them is the contract's consent to cutting them to microseconds. */
  boolean hasNanoseconds() {
    return has("n");
  }

  boolean hasOffset() {
    return has("z");
  }

  boolean hasZone() {
    return has("zZ");
  }

  boolean putsDayBetweenYearAndMonth() {
    return codes().startsWith("Ydm");
  }

  /** Whether the two differ only in the order of day and month. */
  boolean isSwapOf(TimePattern other) {
    String swapped =
        pieces().stream()
            .map(piece -> piece.equals("%d") ? "%m" : piece.equals("%m") ? "%d" : piece)
            .collect(joining());
    return has("d") && has("m") && new TimePattern(swapped).forDuckDb().equals(other.forDuckDb());
  }

  private List<String> pieces() {
    return PIECE
        .matcher(written.strip())
        .results()
        .map(MatchResult::group)
        .map(piece -> piece.startsWith("%-") && piece.length() > 2 ? "%" + code(piece) : piece)
        .flatMap(TimePattern::expanded)
        .toList();
  }

  private static Stream<String> expanded(String piece) {
    return switch (piece) {
      case "%F" -> Stream.of("%Y", "-", "%m", "-", "%d");
      case "%T" -> Stream.of("%H", ":", "%M", ":", "%S");
      case "%e" -> Stream.of("%d");
      default -> Stream.of(piece);
    };
  }

  private String codes() {
    return pieces().stream()
        .filter(piece -> piece.startsWith("%") && !piece.equals("%%"))
        .map(piece -> piece.substring(1))
        .collect(joining());
  }

  private boolean has(String anyOf) {
    return codes().chars().anyMatch(code -> anyOf.indexOf(code) >= 0);
  }

  private static char code(String piece) {
    return piece.length() == 1 ? ' ' : piece.charAt(piece.length() - 1);
  }

  private static boolean isShortNumber(String piece) {
    return piece.startsWith("%") && SHORT_NUMBERS.indexOf(code(piece)) >= 0;
  }

  private static boolean isNumber(List<String> pieces, int index) {
    return index >= 0 && index < pieces.size() && pieces.get(index).matches("%[dmHIMSYyj]");
  }
}
