package dev.assay.engine.edit;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The edits that an editor makes to whole lines. */
public final class Lines {
  private static final String INDENT = "  ";
  private static final Pattern LEAD = Pattern.compile(" *(?:- +)*");
  private static final Pattern OPENS_BLOCK = Pattern.compile(":(?: +[|>][+-]?)? *(?: #.*)?$");

  private Lines() {}

  public static int start(String text, int offset) {
    return text.lastIndexOf('\n', offset - 1) + 1;
  }

  public static int end(String text, int offset) {
    int end = text.indexOf('\n', offset);
    return end < 0 ? text.length() : end;
  }

  public static int column(String text, int offset) {
    return offset - start(text, offset);
  }

  /** What Enter inserts: the next line starts under this line's key, or within it if it opens. */
  public static String lineBreak(String text, int caret) {
    String before = text.substring(start(text, caret), caret);
    Matcher lead = LEAD.matcher(before);
    int depth = lead.lookingAt() ? lead.end() : 0;
    boolean opens = !before.strip().startsWith("#") && OPENS_BLOCK.matcher(before).find();
    return "\n" + " ".repeat(depth) + (opens ? INDENT : "");
  }

  public static TextEdit indent(String text, int from, int to) {
    return rewrite(text, from, to, line -> INDENT + line);
  }

  public static TextEdit outdent(String text, int from, int to) {
    return rewrite(text, from, to, line -> line.replaceFirst("^ {1,2}", ""));
  }

  /** Comments the lines out or, where all of them are comments, in again. */
  public static TextEdit toggleComment(String text, int from, int to) {
    List<String> lines =
        text.substring(start(text, from), lastEnd(text, from, to))
            .lines()
            .filter(line -> !line.isBlank())
            .toList();
    if (lines.stream().allMatch(line -> line.stripLeading().startsWith("#"))) {
      return rewrite(text, from, to, line -> line.replaceFirst("# ?", ""));
    }
    int depth = lines.stream().mapToInt(Lines::depth).min().orElse(0);
    return rewrite(text, from, to, line -> line.substring(0, depth) + "# " + line.substring(depth));
  }

  static int depth(String line) {
    return line.length() - line.stripLeading().length();
  }

  private static TextEdit rewrite(String text, int from, int to, UnaryOperator<String> change) {
    int start = start(text, from);
    int end = lastEnd(text, from, to);
    return new TextEdit(
        start,
        end,
        Stream.of(text.substring(start, end).split("\n", -1))
            .map(line -> line.isBlank() ? line : change.apply(line))
            .collect(joining("\n")));
  }

  // A selection that ends at the start of a line does not include that line.
  private static int lastEnd(String text, int from, int to) {
    return end(text, to > from && text.charAt(to - 1) == '\n' ? to - 1 : to);
  }
}
