package dev.assay.engine.yaml;

import dev.assay.engine.core.Span;

/** A YAML value and its place in the text. */
public sealed interface Node permits Scalar, Sequence, Mapping {
  Span span();

  /** Whether this is an unquoted {@code null}, {@code ~} or nothing at all. */
  default boolean isNull() {
    return false;
  }
}
