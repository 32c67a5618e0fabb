package dev.assay.engine.yaml;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says what a YAML parser's complaint means to someone who does not know YAML. */
final class SyntaxHelp {
  private static final List<Map.Entry<String, String>> CAUSES =
      List.of(
          Map.entry("(TAB)", "YAML is indented with spaces. Replace the tab."),
          Map.entry(
              "escape",
              "Inside double quotes a backslash starts an escape. Use single quotes, or write \\\\."),
          Map.entry("quoted scalar", "This quote is never closed."),
          Map.entry("flow sequence", "This [ is not closed, or a comma is missing in the list."),
          Map.entry(
              "flow mapping",
              "This { is not closed, or a value in it needs quotes (for a comma or a bracket)."),
          Map.entry("simple key", "A colon is missing after this key."),
          Map.entry(
              "mapping values are not allowed",
              "A colon cannot stand here. Check the indentation, or put the value in quotes."),
          Map.entry(
              "found '<scalar>'",
              "Text follows the end of a value. If the value starts with a quote, put all of it in"
                  + " single quotes."),
          Map.entry("block end", "This line's indentation does not match the lines above."),
          Map.entry("cannot start any token", "A value that starts like this needs quotes."));

  private static final Pattern NO_BREAK = Pattern.compile("[ -]*([\\w-]+:)?\u00a0");

  private SyntaxHelp() {}

  /** What a line has kept of the web page or the chat that it was copied from, if anything. */
  static Optional<String> pasted(String text, int at) {
    int line = text.lastIndexOf('\n', at - 1) + 1;
    if (text.startsWith("```", line)) {
      return Optional.of(
          "Remove the lines of ``` around the contract. They are Markdown, not YAML.");
    }
    return NO_BREAK.matcher(text).region(line, text.length()).lookingAt()
        ? Optional.of(
            "This line has a no-break space where YAML needs a plain one. Type its spaces anew.")
        : Optional.empty();
  }

  static String explain(@Nullable String context, String problem) {
    String said = context + " " + problem;
    return CAUSES.stream()
        .filter(cause -> said.contains(cause.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("This is not valid YAML: " + problem + ".");
  }
}
