package dev.assay.app.window.editor;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How a character is drawn. A set of them is an {@code int}, with one bit for each. */
enum Ink {
  KEY,
  COMMENT,
  PUNCTUATION,
  STRING,
  NUMBER,
  KEYWORD,
  FUNCTION,
  SQL,
  ERROR,
  WARNING,
  MATCH;

  /** A stretch of text in one ink. */
  record Stroke(int start, int end, Ink ink) {}

  @SuppressWarnings("EnumOrdinal") // The bits are never stored.
  int bit() {
    return 1 << ordinal();
  }

  static List<String> styleClasses(int bits) {
    List<String> classes = new ArrayList<>(2);
    for (Ink ink : values()) {
      if ((bits & ink.bit()) != 0) {
        classes.add("ink-" + ink.name().toLowerCase(Locale.ROOT));
      }
    }
    return classes;
  }
}
