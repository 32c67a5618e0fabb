package dev.assay.engine.steps;

import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;

/**
 * Keeps numbers as they were written. DuckDB's JSON parser makes 1.1 of 1.10, and rounds a long
 * decimal.
 */
final class JsonNumbers {
  // A string, which is passed over, or a number outside any string.
  private static final String TOKEN = "(\"(?:[^\"\\\\]|\\\\.)*\")|(-?\\d[\\d.eE+-]*)";

  private JsonNumbers() {}

  /**
   * What {@code found} would be, had no number been parsed. Only rows in which it may hold a
   * fraction take the slow way: every number becomes a marked string, and the marks come off the
   * result.
   *
   * @param found the text, or list of texts, at {@code path} in {@code json}
   */
  static Term asWritten(Term found, Term json, String path) {
    // Valid JSON holds no raw control character, so these marks are ours.
    String marked =
        "regexp_replace(%s, %s, %s, 'g')"
            .formatted(json, Sql.text(TOKEN), Sql.text("\\1\u0001\\2\u0002"));
    String quoted =
        "replace(replace(replace(%s, chr(1) || chr(2), ''), chr(1), '\"\\u0001'), chr(2), '\"')"
            .formatted(marked);
    String again = "json_extract_string(" + quoted + ", " + path + ")";
    String exact =
        found.isText()
            ? unmarked(again)
            : "list_transform(" + again + ", lambda part: " + unmarked("part") + ")";
    String sql =
        "CASE WHEN regexp_matches(%1$s::VARCHAR, '\\d[.eE]') THEN %2$s ELSE %1$s END"
            .formatted(found, exact);
    return Term.of(found.type(), sql, found, json);
  }

  private static String unmarked(String text) {
    return "regexp_replace("
        + text
        + ", '^\\x01([\\d.eE+-]+)$|\"\\\\u0001([\\d.eE+-]+)\"', '\\1\\2', 'g')";
  }
}
