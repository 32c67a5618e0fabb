package dev.assay.engine.edit;

import dev.assay.engine.sql.Sql;
import java.util.regex.Pattern;
import org.apache.commons.text.WordUtils;

/** The only way that users' text gets into a contract. */
public final class Quoting {
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:null)$)[\\p{L}\\p{N}_/.]([\\p{L}\\p{N}_/. -]*[\\p{L}\\p{N}_/.-])?");
  private static final Pattern PLAIN_COLUMN = Pattern.compile("[A-Za-z_]\\w*");

  private Quoting() {}

  /** A scalar that reads back as {@code text}, in a block or within brackets. */
  public static String yaml(String text) {
    if (PLAIN.matcher(text).matches()) {
      return text;
    }
    if (text.chars().noneMatch(Quoting::needsEscape)) {
      return "'" + text.replace("'", "''") + "'";
    }
    StringBuilder quoted = new StringBuilder("\"");
    for (int at = 0; at < text.length(); at++) {
      char letter = text.charAt(at);
      switch (letter) {
        case '\t' -> quoted.append("\\t");
        case '"', '\\' -> quoted.append('\\').append(letter);
        default ->
            quoted.append(
                needsEscape(letter) ? "\\u%04x".formatted((int) letter) : String.valueOf(letter));
      }
    }
    return quoted.append('"').toString();
  }

  /** Whole lines of a comment at {@code column}, which no text can end early. */
  public static String comment(String text, int column) {
    String plain = text.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ");
    String lead = " ".repeat(column) + "# ";
    int room = Piece.WIDTH - lead.length();
    return lead
        + (plain.length() <= room ? plain : WordUtils.wrap(plain, room, "\n" + lead, false))
        + "\n";
  }

  /** A column's name as SQL needs it. */
  public static String column(String name) {
    return PLAIN_COLUMN.matcher(name).matches() && !SqlWords.isReserved(name)
        ? name
        : Sql.name(name);
  }

  private static boolean needsEscape(int letter) {
    return Character.isISOControl(letter)
        || letter == 0x2028
        || letter == 0x2029
        || letter >= 0xFEFF;
  }
}
