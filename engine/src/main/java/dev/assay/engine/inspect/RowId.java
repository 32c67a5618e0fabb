package dev.assay.engine.inspect;

/**
 * Names a row in a way that outlives edits to the contract.
 *
 * @param depth how many steps that make new rows lie before it, or {@link #MALFORMED}
 */
public record RowId(int depth, int number) {
  static final int MALFORMED = -1;
}
