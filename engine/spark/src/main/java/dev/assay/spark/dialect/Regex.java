package dev.assay.spark.dialect;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A regular expression of DuckDB's, which is RE2's, in Java's spelling. They differ in silence: in
 * Java {@code $} also matches before a last line end, {@code .} stops at more than {@code \n}, and
 * {@code \b} and {@code \s} know more letters.
 */
final class Regex {
  private static final String WORD = "(?-i:[0-9A-Za-z_])";
  private static final String SPACE = "\\t\\n\\f\\r ";
  private static final Pattern FLAGS = Pattern.compile("\\(\\?([ims]*)(?:-([ims]+))?([:)])");
  private static final Pattern NAMED = Pattern.compile("\\(\\?P?<\\w+>");
  private static final Pattern REPEAT = Pattern.compile("\\{\\d+(,\\d*)?}");
  private static final Pattern POSIX = Pattern.compile("\\[:(\\^?)([a-z]+):]");
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?s)\\\\(x\\{\\p{XDigit}+}|x\\p{XDigit}{2}|[pP]\\{\\^?\\w+}|[pP]\\w|Q.*?(?:\\\\E|\\z)|.)");
  private static final Map<String, String> CLASSES =
      Map.ofEntries(
          Map.entry("alnum", "0-9A-Za-z"),
          Map.entry("alpha", "A-Za-z"),
          Map.entry("ascii", "\\x00-\\x7F"),
          Map.entry("blank", "\\t "),
          Map.entry("cntrl", "\\x00-\\x1F\\x7F"),
          Map.entry("digit", "0-9"),
          Map.entry("graph", "!-~"),
          Map.entry("lower", "a-z"),
          Map.entry("print", " -~"),
          Map.entry("punct", "\\p{Punct}"),
          Map.entry("space", "\\s"),
          Map.entry("upper", "A-Z"),
          Map.entry("word", "\\w"),
          Map.entry("xdigit", "0-9A-Fa-f"));

  private final String written;
  private final StringBuilder java = new StringBuilder();

  /** Whether ^ and $ go by lines, in each open group. */
  private final Deque<Boolean> byLine = new ArrayDeque<>(List.of(false));

  private int at;
  private int groups;

  private Regex(String written) {
    this.written = written;
  }

  /** {@code options} are the letters that DuckDB's functions take after the pattern. */
  static Regex of(String pattern, String options) {
    if (!options.matches("[gcis]*") || (options.contains("c") && options.contains("i"))) {
      throw new Untranslatable("the regex options '" + options + "'");
    }
    Regex regex = new Regex(pattern);
    // With d only \n ends a line, and with u a letter's case is Unicode's.
    regex.java.append("(?du").append(options.replaceAll("[gc]", "")).append(':');
    while (regex.at < pattern.length()) {
      regex.next();
    }
    regex.java.append(')');
    try {
      var _ = Pattern.compile(regex.java());
    } catch (PatternSyntaxException _) {
      throw regex.refused();
    }
    return regex;
  }

  String java() {
    return java.toString();
  }

  int groups() {
    return groups;
  }

  /** Whether it can match only at the start. */
  boolean isAnchored() {
    return written.startsWith("^") && !written.contains("|") && !written.contains("(?");
  }

  private void next() {
    switch (written.charAt(at)) {
      case '\\' -> java.append(escape(false));
      case '[' -> letterClass();
      case '(' -> group();
      case ')' -> {
        if (byLine.size() == 1) {
          throw refused();
        }
        byLine.pop();
        pass(")");
      }
      case '^' -> pass(byLine.getFirst() ? "(?<![^\\n])" : "\\A");
      case '$' -> pass(byLine.getFirst() ? "(?![^\\n])" : "\\z");
      case '{' ->
          take(REPEAT).ifPresentOrElse(repeat -> java.append(repeat.group()), () -> pass("\\{"));
      default -> pass(written.substring(at, at + 1));
    }
  }

  private void group() {
    Optional<Matcher> flags = take(FLAGS);
    if (flags.isPresent()) {
      String on = flags.get().group(1);
      String off = requireNonNullElse(flags.get().group(2), "");
      boolean lines = !off.contains("m") && (on.contains("m") || byLine.getFirst());
      if (flags.get().group(3).equals(")")) {
        byLine.pop();
      }
      byLine.push(lines);
      java.append(flags.get().group());
      return;
    }
    if (take(NAMED).isEmpty()) {
      if (written.startsWith("(?", at)) {
        throw refused();
      }
      at++;
    }
    groups++;
    byLine.push(byLine.getFirst());
    java.append('(');
  }

  private void letterClass() {
    pass("[");
    if (written.startsWith("^", at)) {
      pass("^");
    }
    for (int first = at; at < written.length() && (at == first || written.charAt(at) != ']'); ) {
      Optional<Matcher> posix = take(POSIX);
      if (posix.isPresent()) {
        java.append('[')
            .append(posix.get().group(1))
            .append(
                Optional.ofNullable(CLASSES.get(posix.get().group(2))).orElseThrow(this::refused))
            .append(']');
      } else if (written.matches("(?s).{" + at + "}\\\\[dDsSwWpP].*")) {
        java.append(escape(true));
      } else {
        java.append(member());
        if (written.startsWith("-", at)
            && at + 1 < written.length()
            && written.charAt(at + 1) != ']') {
          pass("-");
          java.append(member());
        }
      }
    }
    pass("]");
  }

  /** One letter of a class, in which Java gives a meaning to [ and &&. */
  private String member() {
    if (written.charAt(at) == '\\') {
      return escape(true);
    }
    String letter = Character.toString(written.codePointAt(at));
    at += letter.length();
    return letter.matches("[\\[\\]&^-]") ? "\\" + letter : letter;
  }

  private String escape(boolean inClass) {
    String body = take(ESCAPE).orElseThrow(this::refused).group(1);
    return switch (body.charAt(0)) {
      case 'd', 'D', 'w', 'W', 'a', 'f', 't', 'n', 'r', 'x', 'A', 'z' -> "\\" + body;
      case 's' -> inClass ? SPACE : "[" + SPACE + "]";
      case 'S' -> "[^" + SPACE + "]";
      case 'v' -> "\\x0B";
      case 'b' -> "(?:(?<=%1$s)(?!%1$s)|(?<!%1$s)(?=%1$s))".formatted(WORD);
      case 'B' -> "(?:(?<=%1$s)(?=%1$s)|(?<!%1$s)(?!%1$s))".formatted(WORD);
      case 'Q' -> "\\" + body + (body.endsWith("\\E") ? "" : "\\E");
      case 'p', 'P' -> property(body);
      default -> {
        if (Character.isLetterOrDigit(body.charAt(0))) {
          throw refused();
        }
        yield "\\" + body;
      }
    };
  }

  private static String property(String body) {
    String name = body.substring(1).replaceAll("[{}^]", "");
    boolean negated = body.startsWith("P") != body.contains("^");
    return (negated ? "\\P{" : "\\p{") + (name.length() > 2 ? "sc=" : "") + name + "}";
  }

  private Optional<Matcher> take(Pattern pattern) {
    Matcher matcher = pattern.matcher(written).region(at, written.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    at = matcher.end();
    return Optional.of(matcher);
  }

  private void pass(String spelt) {
    java.append(spelt);
    at++;
  }

  private Untranslatable refused() {
    return new Untranslatable("the regular expression '" + written + "'");
  }
}
