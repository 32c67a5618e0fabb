package dev.assay.engine.plan;

import dev.assay.engine.core.Severity;
import dev.assay.engine.core.Span;

/** What a rule is called, how much it matters and where it stands. */
public record Label(String name, String category, Severity severity, Span span) {
  public static final String COMPLETENESS = "completeness";
  public static final String CORRECTNESS = "correctness";
  public static final String CONSISTENCY = "consistency";
  public static final String SCHEMA = "schema";

  public static Label error(String name, String category, Span span) {
    return new Label(name, category, Severity.ERROR, span);
  }

  public boolean stops() {
    return severity == Severity.ERROR;
  }
}
