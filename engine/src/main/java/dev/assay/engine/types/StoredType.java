package dev.assay.engine.types;

import dev.assay.engine.sql.Sql;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What conversion needs to know about a DuckDB type.
 *
 * @param digits of a whole number or a decimal: how many can stand before the point
 */
public record StoredType(String sql, Family family, int digits, int scale) {
  /** Types that convert alike. */
  public enum Family {
    NOTHING,
    TEXT,
    WHOLE,
    DECIMAL,
    FLOATING,
    DATE,
    TIMESTAMP,
    INSTANT,
    BYTES,
    JSON,
    JSON_LIST,
    NESTED,
    OTHER
  }

  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");
  private static final Pattern NESTED = Pattern.compile("(?s).*]|(STRUCT|MAP|TUPLE)\\b.*");
  private static final int BIGINT_DIGITS = 19;
  private static final int DOUBLE_DIGITS = 15;
  private static final int DECIMAL_DIGITS = 38;

  public static StoredType of(String sql) {
    Matcher decimal = DECIMAL.matcher(sql);
    if (decimal.matches()) {
      int scale = Integer.parseInt(decimal.group(2));
      return new StoredType(sql, Family.DECIMAL, Integer.parseInt(decimal.group(1)) - scale, scale);
    }
    int digits =
        switch (sql) {
          case "TINYINT", "UTINYINT" -> 3;
          case "SMALLINT", "USMALLINT" -> 5;
          case "INTEGER", "UINTEGER" -> 10;
          case "BIGINT" -> BIGINT_DIGITS;
          case "UBIGINT" -> 20;
          case "HUGEINT", "UHUGEINT" -> 39;
          default -> 0;
        };
    return new StoredType(sql, digits > 0 ? Family.WHOLE : family(sql), digits, 0);
  }

  /** A type that holds every value of both unchanged. Where no other does, that is text. */
  public StoredType commonWith(StoredType other) {
    if (sql.equals(other.sql) || other.family == Family.NOTHING) {
      return this;
    }
    int commonScale = Math.max(scale, other.scale);
    int precision = Math.min(DECIMAL_DIGITS, Math.max(digits, other.digits) + commonScale);
    String decimal = "DECIMAL(" + precision + "," + commonScale + ")";
    return Stream.of(other.sql, sql, Sql.BIGINT, decimal, "DOUBLE", "TIMESTAMP")
        .map(StoredType::of)
        .filter(common -> fitsIn(common) && other.fitsIn(common))
        .findFirst()
        .orElse(of(Sql.TEXT));
  }

  /** Whether a plain cast keeps every value, and gives only values that a contract allows. */
  boolean widensTo(StoredType wider) {
    return switch (family) {
      case NOTHING -> true;
      case WHOLE ->
          wider.sql.equals(Sql.BIGINT) ? digits <= BIGINT_DIGITS : widensAsDecimalTo(wider);
      case DECIMAL -> widensAsDecimalTo(wider);
      default -> false;
    };
  }

  boolean isNumber() {
    return family == Family.WHOLE || family == Family.DECIMAL || family == Family.FLOATING;
  }

  boolean isMoment() {
    return family == Family.DATE || family == Family.TIMESTAMP || family == Family.INSTANT;
  }

  private boolean widensAsDecimalTo(StoredType wider) {
    return wider.sql.equals("DOUBLE")
        ? digits + scale <= DOUBLE_DIGITS
        : wider.family == Family.DECIMAL && digits <= wider.digits && scale <= wider.scale;
  }

  private boolean fitsIn(StoredType wider) {
    return sql.equals(wider.sql)
        || widensTo(wider)
        || (family == Family.FLOATING && wider.sql.equals("DOUBLE"))
        || ((family == Family.DATE || family == Family.TIMESTAMP) && wider.sql.equals("TIMESTAMP"));
  }

  private static Family family(String sql) {
    return switch (sql) {
      case "NULL", "\"NULL\"" -> Family.NOTHING;
      case "VARCHAR" -> Family.TEXT;
      case "FLOAT", "DOUBLE" -> Family.FLOATING;
      case "DATE" -> Family.DATE;
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS" -> Family.TIMESTAMP;
      case "TIMESTAMP WITH TIME ZONE" -> Family.INSTANT;
      case "BLOB" -> Family.BYTES;
      case "JSON" -> Family.JSON;
      case "JSON[]" -> Family.JSON_LIST;
      default -> NESTED.matcher(sql).matches() ? Family.NESTED : Family.OTHER;
    };
  }
}
