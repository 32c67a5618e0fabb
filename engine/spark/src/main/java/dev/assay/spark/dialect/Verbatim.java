package dev.assay.spark.dialect;

import dev.assay.engine.sql.SparkOverride;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** An expression that the author wrote for Spark. It must be one expression over its row. */
final class Verbatim {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|`[^`]*`|--|/\\*|\\w+|.");

  /** Words that lead out of the row. Raw strings would hide others from this scan. */
  private static final Pattern REFUSED =
      Pattern.compile(
          "(?i)`?(select|table|identifier|reflect|try_reflect|java_method)`?|--|/\\*|[;'\"`]");

  private Verbatim() {}

  static String of(SparkOverride override, Type type) {
    int depth = 0;
    for (MatchResult found : TOKEN.matcher(override.sql()).results().toList()) {
      String token = found.group();
      depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
      boolean raw =
          token.equalsIgnoreCase("r")
              && override.sql().substring(found.end()).matches("(?s)['\"].*");
      if (depth < 0 || raw || REFUSED.matcher(token).matches()) {
        throw new Untranslatable("sql_spark with " + token + " in it");
      }
    }
    if (depth > 0) {
      throw new Untranslatable("sql_spark with a bracket left open");
    }
    // Lambdas give the columns the names that the author knows them by.
    String sql = "CAST((" + override.sql() + ") AS " + type.spark() + ")";
    for (Map.Entry<String, String> column : override.columns().entrySet()) {
      sql =
          "transform(array(%s), %s -> %s)[0]"
              .formatted(column.getValue(), SparkSql.name(column.getKey()), sql);
    }
    return sql;
  }
}
