package dev.assay.engine.plan;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Span;
import org.jspecify.annotations.Nullable;

/**
 * How a field's values are hidden when they leave a stage.
 *
 * @param format what a partial mask shows, such as <code>***{last4}</code>; null for the usual
 */
public record Mask(Kind kind, @Nullable String format) {
  /** The environment variable that keys the hash. */
  public static final String SALT = "LAKELOGIC_PII_SALT";

  /** Stands in for a complaint about rows that hold values to be masked. */
  public static Diagnostic hiddenCause(Span span) {
    return Diagnostic.error(
        "This fails on the data: the cause is not shown, as it may quote a masked value.", span);
  }

  /** What is left of a value. */
  public enum Kind {
    HASH,
    PARTIAL,
    REDACT,
    NULLIFY
  }
}
