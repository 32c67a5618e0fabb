package dev.assay.spark.dialect;

/**
 * DuckDB's casts from text, which give null here where they fail there. The usual spellings go to
 * Spark's own cast after a cheap look; only the others meet a pattern.
 */
final class Parsing {
  static final String OFFSET = "[+-]\\d\\d(?::?\\d\\d(?::\\d\\d)?)?";

  private static final String DIGITS = "\\d+(?:_\\d+)*";
  private static final String NUMBER =
      "(?:%1$s(?:\\.(?:%1$s)?)?|\\.%1$s)(?:[eE][+-]?%1$s)?".formatted(DIGITS);
  private static final String BARE = "regexp_replace(#1, '[\\\\s_]', '')";
  private static final String PLAIN = "#1 >= '+' AND ascii(right(#1, 1)) BETWEEN 48 AND 57";

  /** Year, month, day, era, hour, minute, second, fraction, offset and a last word. */
  private static final String MOMENT =
      "\\A\\s*(-?\\d{1,5})(?=([-/\\\\ ]))\\2(\\d\\d?)\\2(\\d\\d?)((?i: \\(BC\\))?)"
          + "(?:[ T]\\s*(\\d{1,9}):(?:(\\d\\d?)(?::(?:(\\d\\d?)(?:\\.(\\d*))?)?)?)?(?:Z|("
          + OFFSET
          + ")| ([\\w/+:-]+))?\\s*|%s)\\z";

  private Parsing() {}

  static String of(String text, Type to) {
    if (to.isWhole()) {
      return whole(text, to);
    }
    return switch (to.id()) {
      case "DOUBLE", "FLOAT" -> floating(text, to);
      case "DECIMAL" -> decimal(text, to);
      case "BOOLEAN" ->
          SparkSql.fill(
              "CASE WHEN #1 RLIKE #2 THEN true WHEN #1 RLIKE #3 THEN false END",
              text,
              whole("(?i)true|t|yes|y|1"),
              whole("(?i)false|f|no|n|0"));
      case "DATE" -> date(text);
      case "TIMESTAMP", Type.INSTANT -> timestamp(text, to.is(Type.INSTANT));
      case "JSON" -> SparkSql.fill("IF(#2, #1, NULL)", text, JsonFunctions.isValid(text));
      default -> throw new Untranslatable("a cast from text to " + to.id());
    };
  }

  /** The microseconds of an offset such as +02:30. */
  static String offset(String text) {
    String digits = "CAST(rpad(replace(substr(%1$s, 2), ':', ''), 6, '0') AS INT)";
    return "(IF(startswith(%1$s, '-'), -1000000L, 1000000L) * (D div 10000 * 3600 + D div 100 %% 100 * 60 + D %% 100))"
        .replace("D", digits)
        .formatted(text);
  }

  private static String whole(String text, Type to) {
    String plain = to.is("HUGEINT") ? "" : "IF(" + PLAIN + ", try_cast(#1 AS #2), NULL), ";
    return SparkSql.fill(
        "coalesce("
            + plain
            + "try_cast(CASE WHEN #1 RLIKE #3 THEN try_cast("
            + BARE
            + " AS DECIMAL(38,0)) WHEN #1 RLIKE #4 THEN CAST(conv(substr("
            + BARE
            + ", 3), IF(#1 RLIKE '[xX]', 16, 2), 10) AS DECIMAL(38,0)) END AS #2))",
        text,
        to.spark(),
        whole("\\s*[+-]?" + NUMBER + "\\s*"),
        whole("\\s*0(?:[xX]\\p{XDigit}(?:_?\\p{XDigit}){0,15}|[bB][01](?:_?[01]){0,63})"));
  }

  // DuckDB wants the digits before the point to fit, whatever an exponent then does to them.
  private static String decimal(String text, Type to) {
    String fits = "(?=[0_]*+(?:\\d_?){0," + (to.precision() - to.scale()) + "}+(?!\\d))";
    return SparkSql.fill(
        "IF(#1 RLIKE #3, try_cast(" + BARE + " AS #2), NULL)",
        text,
        to.spark(),
        whole("\\s*[+-]?" + fits + NUMBER + "\\s*"));
  }

  private static String floating(String text, Type to) {
    return SparkSql.fill(
        "coalesce(IF("
            + PLAIN
            + " AND NOT contains(#1, 'x') AND NOT contains(#1, 'X'), try_cast(#1 AS #2), NULL), try_cast(CASE WHEN #1 RLIKE #3 THEN trim(LEADING '+' FROM "
            + BARE
            + ") WHEN #1 RLIKE #4 THEN 'NaN' END AS #2))",
        text,
        to.spark(),
        whole("\\s*\\+?-?(?:" + NUMBER + "|(?i:inf(?:inity)?))\\s*"),
        whole("\\s*\\+?-?(?i:nan)(?:\\(\\w*\\))?\\s*"));
  }

  private static String date(String text) {
    String plain =
        "octet_length(#1) = 10 AND substr(#1, 5, 1) = '-' AND substr(#1, 8, 1) = '-' AND ascii(substr(#1, 10, 1)) BETWEEN 48 AND 57";
    return SparkSql.fill(
        "coalesce(IF("
            + plain
            + ", try_cast(#1 AS DATE), NULL), "
            + careful(
                "\\s*",
                "IF(CLOCK IS NULL, NULL, CAST(DAY AS DATE))",
                "date_from_unix_date(%s)",
                Integer.MAX_VALUE)
            + ")",
        text);
  }

  private static String timestamp(String text, boolean zoned) {
    String plain =
        whole("\\d{4}-\\d\\d-\\d\\d(?:[ T](?:[01]\\d|2[0-3]):\\d\\d:[0-5]\\d(?:\\.\\d{1,6})?)?");
    String shift =
        zoned
            ? " - IF(upper(found[9]) IN ('', 'UTC'), %s, %s)"
                .formatted(
                    offset("found[8]"),
                    SparkSql.raise(
                        "a timestamp names its zone, which Spark might read in another way."))
            : "";
    return SparkSql.fill(
        "IF(#1 RLIKE #2, try_cast(#1 AS TIMESTAMP), "
            + careful(
                "",
                "timestamp_micros(unix_micros(DAY) + CLOCK" + shift + ")",
                "timestamp_micros(%sL)",
                Long.MAX_VALUE)
            + ")",
        text,
        plain);
  }

  /**
   * A template for every spelling of a moment.
   *
   * @param afterDay what may follow a day without a time
   * @param result over DAY, its midnight, and CLOCK, the microseconds since then
   * @param counted makes a moment of a number, which is how DuckDB holds its infinities
   */
  private static String careful(String afterDay, String result, String counted, long infinity) {
    String day =
        "try_make_timestamp(IF(found[3] = '', %1$s, 1 - %1$s), %2$s, %3$s, 0, 0, 0)"
            .formatted(number(0), number(1), number(2));
    String micros =
        "((%s * 60L + %s) * 60 + %s) * 1000000 + CAST(rpad(found[7], 6, '0') AS INT)"
            .formatted(number(4), number(5), number(6));
    String clock =
        "IF(%s < 60 AND %s < 60 AND %3$s <= 86400000000L, %3$s, NULL)"
            .formatted(number(5), number(6), micros);
    return """
        CASE WHEN #1 RLIKE %1$s THEN transform(array(split(regexp_replace(#1, %1$s, '$1|$3|$4|$5|$6|$7|$8|$9|$10|$11'), '[|]')), found -> %2$s)[0] \
        WHEN #1 RLIKE %3$s THEN %4$s WHEN #1 RLIKE %5$s THEN %6$s WHEN #1 RLIKE %7$s THEN %8$s END"""
        .formatted(
            SparkSql.text(MOMENT.formatted(afterDay)),
                result.replace("DAY", day).replace("CLOCK", clock),
            whole("(?i)\\s*epoch\\s*"), counted.formatted(0),
            whole("(?i)\\s*inf(?:inity)?\\s*"), counted.formatted(infinity),
            whole("(?i)\\s*-inf(?:inity)?\\s*"), counted.formatted(-infinity));
  }

  private static String number(int field) {
    return "coalesce(try_cast(found[" + field + "] AS INT), 0)";
  }

  private static String whole(String regex) {
    return SparkSql.text("\\A(?:" + regex + ")\\z");
  }
}
