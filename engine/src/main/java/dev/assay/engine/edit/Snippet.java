package dev.assay.engine.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An edit with blanks for the user to fill in.
 *
 * @param blanks in order, as offsets into the text after the edit
 */
public record Snippet(TextEdit edit, List<Blank> blanks) {
  private static final Pattern BLANK = Pattern.compile("\u0001([^\u0002]*)\u0002");

  /** A stretch to select; an empty one is a place for the caret. */
  public record Blank(int start, int end) {}

  /** Marks an example in a template. YAML allows the marks in no contract. */
  public static String blank(String example) {
    return "\u0001" + example + "\u0002";
  }

  /** From an edit whose replacement holds {@link #blank}s. */
  static Snippet of(TextEdit template) {
    StringBuilder plain = new StringBuilder();
    List<Blank> blanks = new ArrayList<>();
    Matcher blank = BLANK.matcher(template.replacement());
    while (blank.find()) {
      blank.appendReplacement(plain, "$1");
      int end = template.start() + plain.length();
      blanks.add(new Blank(end - blank.group(1).length(), end));
    }
    blank.appendTail(plain);
    return new Snippet(new TextEdit(template.start(), template.end(), plain.toString()), blanks);
  }

  /** The same edit, that many characters further on. */
  public Snippet shifted(int by) {
    return new Snippet(
        new TextEdit(edit.start() + by, edit.end() + by, edit.replacement()),
        blanks.stream().map(blank -> new Blank(blank.start + by, blank.end + by)).toList());
  }
}
