package dev.assay.engine.plan;

import dev.assay.engine.core.Span;
import org.jspecify.annotations.Nullable;

/**
 * What a stage does about columns and rows that it did not expect.
 *
 * @param strictSchema whether a column too many or too few stops the run
 * @param allText whether every column is stored as text
 * @param skipEmpty whether a source without files is passed over
 * @param stopOnQuarantine the key that makes a quarantined row stop the run, if one does
 */
public record Policy(
    UnknownFields unknownFields,
    boolean strictSchema,
    Span schemaSpan,
    boolean allText,
    boolean skipEmpty,
    boolean stopOnDatasetError,
    @Nullable Span stopOnQuarantine) {

  /** What becomes of columns that the model does not declare. */
  public enum UnknownFields {
    ALLOW,
    DROP,
    QUARANTINE
  }
}
