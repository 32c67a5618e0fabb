package dev.assay.engine.core;

import java.util.Locale;

/** Numbers for people, the same in every locale. */
public final class Numerals {
  private Numerals() {}

  public static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number).replace('-', '−');
  }

  /** As in "1 row" and "2,000 rows". */
  public static String count(long number, String noun) {
    return count(number) + " " + noun + (number == 1 ? "" : "s");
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
}
