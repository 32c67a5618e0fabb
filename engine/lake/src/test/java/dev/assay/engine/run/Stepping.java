package dev.assay.engine.run;

import java.util.Map;

/** Lets this module's tests act at each step of a commit. */
public final class Stepping {
  private Stepping() {}

  public static Runner runner(Map<String, String> variables, Runnable step) {
    return new Runner(variables, step);
  }
}
