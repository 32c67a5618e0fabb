package dev.assay.app.window.kit;

import dev.assay.engine.core.Numerals;
import java.time.Duration;
import java.util.Locale;

/** Numbers as the window writes them, the same in every locale. */
public final class Figures {
  private Figures() {}

  public static String count(long number) {
    return Numerals.count(number);
  }

  /** As in "1 row" and "2,000 rows". */
  public static String count(long number, String noun) {
    return Numerals.count(number, noun);
  }

  public static String signed(long number) {
    return (number > 0 ? "+" : "") + count(number);
  }

  /** Never rounds to 0% or 100%: one bad row in millions is not none. */
  public static String percent(long part, long whole) {
    return Numerals.percent(part, whole);
  }

  public static String time(Duration time) {
    long millis = time.toMillis();
    return millis < 1000 ? millis + " ms" : String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
  }
}
