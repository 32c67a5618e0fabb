package dev.assay.engine.expr;

/** Compares names as DuckDB does. */
final class Names {
  private Names() {}

  /** Only A to Z have a case there: folding more would let one name pass for another. */
  static String fold(String name) {
    char[] letters = name.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (letters[i] >= 'A' && letters[i] <= 'Z') {
        letters[i] = Character.toLowerCase(letters[i]);
      }
    }
    return new String(letters);
  }
}
