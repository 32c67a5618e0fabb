package dev.assay.engine.edit;

/**
 * A word of a contract.
 *
 * @param place for a key, the entry that it opens; otherwise the entry or item that it lies in
 */
public record Token(Kind kind, int start, int end, Place place) {
  /** What the word is to YAML. */
  public enum Kind {
    KEY,
    VALUE,
    COMMENT,
    PUNCTUATION
  }

  public boolean contains(int offset) {
    return start <= offset && offset < end;
  }
}
