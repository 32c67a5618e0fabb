package dev.assay.engine.plan;

import org.jspecify.annotations.Nullable;

/**
 * How a field's values are hidden when they leave a stage.
 *
 * @param format what a partial mask shows, such as <code>***{last4}</code>; null for the usual
 */
public record Mask(Kind kind, @Nullable String format) {
  /** The environment variable that keys the hash. */
  public static final String SALT = "LAKELOGIC_PII_SALT";

  /** What is left of a value. */
  public enum Kind {
    HASH,
    PARTIAL,
    REDACT,
    NULLIFY
  }
}
