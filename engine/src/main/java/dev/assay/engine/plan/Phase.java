package dev.assay.engine.plan;

/** Before or after the types, the first rules and the split into good and quarantined rows. */
public enum Phase {
  PRE,
  POST;

  public static Phase of(String word) {
    return word.equalsIgnoreCase("pre") ? PRE : POST;
  }
}
