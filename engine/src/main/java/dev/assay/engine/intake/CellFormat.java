package dev.assay.engine.intake;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a cell's number format says about its value. A workbook stores dates, times and codes such
 * as 00501 as plain numbers, and only the format tells them apart. Rounding for display is ignored.
 *
 * @param mask of a code: its digits as zeros, with what stands between them
 */
record CellFormat(Meaning meaning, String mask) {
  enum Meaning {
    NUMBER,
    CODE,
    DATE,
    TIMESTAMP,
    TIME
  }

  static final CellFormat GENERAL = new CellFormat(Meaning.NUMBER, "");

  private static final long DAY_MILLIS = 86_400_000;
  private static final int LAST_DAY = 2_958_465;
  // Excel counts a 29 February 1900, which never was.
  private static final int FALSE_LEAP_DAY = 60;
  private static final int LONGEST_CODE = 255;
  private static final Pattern DECORATION =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|e[+-]");

  static CellFormat builtIn(String id) {
    return ofCode(
        switch (id) {
          case "14",
              "15",
              "16",
              "17",
              "27",
              "28",
              "29",
              "30",
              "31",
              "36",
              "50",
              "51",
              "52",
              "53",
              "54",
              "57",
              "58" ->
              "yyyy-mm-dd";
          case "18", "19", "20", "21", "32", "33", "34", "35", "45", "46", "47", "55", "56" ->
              "hh:mm";
          case "22" -> "yyyy-mm-dd hh:mm";
          default -> "";
        });
  }

  static CellFormat ofCode(String written) {
    String code =
        written.substring(0, Math.min(written.length(), LONGEST_CODE)).toLowerCase(Locale.ROOT);
    String mask = code.replaceAll("[\\\\\"]|;@$", "");
    if (mask.matches("00[0 -]*0|00")) {
      return new CellFormat(Meaning.CODE, mask);
    }
    String letters = DECORATION.matcher(code).replaceAll("").split(";", 2)[0];
    boolean clock = letters.contains("h") || letters.contains("s") || letters.contains("[m");
    boolean day =
        letters.contains("y") || letters.contains("d") || (letters.contains("m") && !clock);
    return new CellFormat(
        day ? (clock ? Meaning.TIMESTAMP : Meaning.DATE) : clock ? Meaning.TIME : Meaning.NUMBER,
        "");
  }

  /** What is no number stays as it is stored. */
  String text(String stored, boolean countsFrom1904) {
    if (meaning == Meaning.NUMBER && isPlain(stored)) {
      return stored;
    }
    double value;
    try {
      value = Double.parseDouble(stored);
    } catch (NumberFormatException _) {
      return stored;
    }
    boolean isMoment = value >= 0 && value < LAST_DAY + 1;
    return switch (meaning) {
      case NUMBER -> plain(stored, value);
      case CODE -> masked(plain(stored, value));
      case TIME -> isMoment ? clock(Math.round(value * DAY_MILLIS)) : plain(stored, value);
      case DATE, TIMESTAMP ->
          isMoment ? moment(Math.round(value * DAY_MILLIS), countsFrom1904) : plain(stored, value);
    };
  }

  // Whole numbers keep every digit, and so do fractions too short to carry binary noise.
  private static boolean isPlain(String stored) {
    boolean point = false;
    for (int i = 0; i < stored.length(); i++) {
      char letter = stored.charAt(i);
      point |= letter == '.';
      if (letter > '9') {
        return false;
      }
    }
    return !point || (stored.length() <= 15 && !stored.endsWith("0"));
  }

  // The shortest text of the same number: a workbook stores a typed 1.1 as 1.1000000000000001.
  private static String plain(String stored, double value) {
    if (isPlain(stored) || !Double.isFinite(value)) {
      return stored;
    }
    BigDecimal shortest = BigDecimal.valueOf(value).stripTrailingZeros();
    return Math.abs(shortest.scale()) > 30 ? shortest.toString() : shortest.toPlainString();
  }

  private String masked(String digits) {
    if (!digits.chars().allMatch(Character::isDigit)) {
      return digits;
    }
    char[] code = mask.toCharArray();
    int left = digits.length();
    for (int i = code.length - 1; i >= 0 && left > 0; i--) {
      code[i] = code[i] == '0' ? digits.charAt(--left) : code[i];
    }
    return digits.substring(0, left) + new String(code);
  }

  private String moment(long millis, boolean countsFrom1904) {
    long days = millis / DAY_MILLIS;
    long time = millis % DAY_MILLIS;
    if (days == 0 && !countsFrom1904) {
      return clock(time);
    }
    LocalDate zero =
        countsFrom1904
            ? LocalDate.of(1904, 1, 1)
            : LocalDate.of(1899, 12, days < FALSE_LEAP_DAY ? 31 : 30);
    String day =
        days == FALSE_LEAP_DAY && !countsFrom1904 ? "1900-02-29" : zero.plusDays(days).toString();
    // A time that the format hides is still part of the value.
    return time == 0 && meaning == Meaning.DATE ? day : day + " " + clock(time);
  }

  private static String clock(long millis) {
    long seconds = millis / 1000;
    String whole =
        padded(seconds / 3600, 2)
            + ":"
            + padded(seconds / 60 % 60, 2)
            + ":"
            + padded(seconds % 60, 2);
    return millis % 1000 == 0 ? whole : whole + "." + padded(millis % 1000, 3);
  }

  private static String padded(long number, int width) {
    String digits = Long.toString(number);
    return "0".repeat(Math.max(0, width - digits.length())) + digits;
  }
}
