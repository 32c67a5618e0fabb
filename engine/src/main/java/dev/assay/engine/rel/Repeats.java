package dev.assay.engine.rel;

/**
 * Finds the few rows whose key may repeat. Sorting short hashes does that in a fraction of the time
 * that grouping the keys would take.
 */
public final class Repeats {
  private Repeats() {}

  /**
   * A condition that holds for every row whose key is in {@code rows} twice, and for a few others.
   *
   * @param key expressions between commas
   * @param rows what follows {@code FROM}
   */
  public static String among(String key, String rows) {
    return "%1$s IN (SELECT h FROM (SELECT %1$s AS h FROM %2$s) QUALIFY h = lag(h) OVER (ORDER BY h))"
        .formatted("(hash(" + key + ") >> 32)::UINTEGER", rows);
  }
}
