package dev.assay.engine.inspect;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes SQL apart for showing it as it was written, which a parse tree cannot give back. */
final class SqlPieces {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)(?:'[^']*+')++|(?:\"[^\"]*+\")++|--[^\\n]*+|/\\*.*?\\*/|[\\p{L}\\p{N}_]++|[()\\[\\]{}]");

  private SqlPieces() {}

  /** The sides of the outermost {@code operator}, AND or OR; the whole where there is none. */
  static List<String> split(String condition, String operator) {
    String sql = unwrapped(condition.strip());
    List<String> sides = new ArrayList<>();
    int depth = 0;
    int start = 0;
    boolean between = false;
    for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
      String word = token.group().toUpperCase(Locale.ROOT);
      depth += nesting(word);
      if (depth == 0 && word.equals("SELECT")) {
        return List.of(condition);
      } else if (depth == 0 && (word.equals("BETWEEN") || (between && word.equals("AND")))) {
        between = !between;
      } else if (depth == 0 && word.equals(operator)) {
        sides.add(sql.substring(start, token.start()).strip());
        start = token.end();
      }
    }
    sides.add(sql.substring(start).strip());
    return sides;
  }

  /** Every word that could name a column. */
  static List<String> names(String sql) {
    return TOKEN.matcher(sql).results().flatMap(token -> name(sql, token).stream()).toList();
  }

  static String replaceNames(String sql, Function<String, Optional<String>> replacement) {
    return TOKEN
        .matcher(sql)
        .replaceAll(
            token ->
                Matcher.quoteReplacement(
                    name(sql, token).flatMap(replacement).orElse(token.group())));
  }

  // A subquery or a window speaks of other rows, so nothing after its start is this row's value.
  private static Optional<String> name(String sql, MatchResult token) {
    String word = token.group();
    boolean foreign = sql.substring(0, token.start()).matches("(?is).*(\\b(select|over)\\b.*|\\.)");
    if (foreign || word.startsWith("'") || sql.substring(token.end()).matches("(?s)\\s*[(.'].*")) {
      return Optional.empty();
    }
    return Optional.of(
        word.startsWith("\"") ? word.substring(1, word.length() - 1).replace("\"\"", "\"") : word);
  }

  private static String unwrapped(String sql) {
    int depth = 0;
    for (Matcher token = TOKEN.matcher(sql); sql.startsWith("(") && token.find(); ) {
      depth += nesting(token.group().toUpperCase(Locale.ROOT));
      if (depth == 0) {
        return token.end() == sql.length()
            ? unwrapped(sql.substring(1, sql.length() - 1).strip())
            : sql;
      }
    }
    return sql;
  }

  private static int nesting(String word) {
    return switch (word) {
      case "(", "[", "{", "CASE" -> 1;
      case ")", "]", "}", "END" -> -1;
      default -> 0;
    };
  }
}
