package dev.assay.engine.core;

import java.util.Locale;

/** How much a diagnostic or a failed rule matters. Only an error stops a run or a row. */
public enum Severity {
  ERROR,
  WARNING,
  INFO;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
