package dev.assay.engine.types;

import dev.assay.engine.sql.Sql;

/** SQL over text that all conversions share. */
final class Text {
  private static final String SPACES = " \t\r\n\u00a0\u202f";

  private Text() {}

  static String trimmed(String text) {
    return "trim(" + text + ", '" + SPACES + "')";
  }

  static String isFilled(String text) {
    return "regexp_matches(" + text + ", '[^" + SPACES + "]')";
  }

  static String matches(String text, String regex) {
    return "regexp_full_match(" + text + ", " + Sql.text(regex) + ")";
  }

  /** Evaluates {@code body} with {@code name} standing for {@code value}, inside one expression. */
  static String let(String name, String value, String body) {
    return "list_transform([" + value + "], lambda " + name + ": " + body + ")[1]";
  }

  /** A regular expression for exactly this text. */
  static String literal(String text) {
    return text.replaceAll("\\p{Punct}", "\\\\$0");
  }

  /** A regular expression that also takes the spaces that {@link #trimmed} removes. */
  static String padded(String regex) {
    return "[" + SPACES + "]*(" + regex + ")[" + SPACES + "]*";
  }
}
