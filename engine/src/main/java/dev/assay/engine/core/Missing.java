package dev.assay.engine.core;

/** Something that a contract names, and that is not there. */
public record Missing(Kind kind, String name) {
  /** What the name stands for. */
  public enum Kind {
    COLUMN,
    /** The column of a required field. */
    REQUIRED_FIELD,
    LINK
  }
}
