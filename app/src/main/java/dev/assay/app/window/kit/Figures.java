package dev.assay.app.window.kit;

import java.time.Duration;
import java.util.Locale;

/** Numbers as the window writes them, the same in every locale. */
public final class Figures {
  private Figures() {}

  public static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number).replace('-', '−');
  }

  /** As in "1 row" and "2,000 rows". */
  public static String count(long number, String noun) {
    return count(number) + " " + noun + (number == 1 ? "" : "s");
  }

  public static String signed(long number) {
    return (number > 0 ? "+" : "") + count(number);
  }

  /** Never rounds to 0% or 100%: one bad row in millions is not none. */
  public static String percent(long part, long whole) {
    if (part == 0 || part >= whole) {
      return part == 0 ? "0%" : "100%";
    }
    double share = 100.0 * part / whole;
    if (share < 0.1 || share > 99.9) {
      return share < 0.1 ? "<0.1%" : ">99.9%";
    }
    return String.format(Locale.ROOT, "%.1f%%", share);
  }

  public static String time(Duration time) {
    long millis = time.toMillis();
    return millis < 1000 ? millis + " ms" : String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
  }
}
