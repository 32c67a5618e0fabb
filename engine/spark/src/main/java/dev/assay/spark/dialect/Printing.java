package dev.assay.spark.dialect;

import static java.util.stream.Collectors.joining;

import java.util.function.Function;
import java.util.stream.IntStream;
import tools.jackson.databind.json.JsonMapper;

/** Values as DuckDB spells them, in text and in JSON. */
final class Printing {
  private static final String DAY =
      "IF(year(#1) > 0, trim(LEADING '+' FROM string(date(#1))), concat(lpad(1 - year(#1), 4, '0'), date_format(#1, '-MM-dd'), ' (BC)'))";

  private Printing() {}

  static String text(Value value) {
    Type type = value.type();
    return switch (type.id()) {
      case "VARCHAR", "JSON" -> value.sql();
      case "BOOLEAN", "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT", "NULL" ->
          "string(" + value + ")";
      case "DECIMAL" ->
          type.precision() == type.scale()
              ? "replace(string(" + value + "), '0.', '.')"
              : "string(" + value + ")";
      case "DOUBLE", "FLOAT" -> floating(value, false);
      case "DATE" -> moment(value, DAY);
      case "TIMESTAMP", "TIMESTAMP_MS" ->
          moment(value, "concat(" + DAY + ", ' ', substring_index(string(#1), ' ', -1))");
      case Type.INSTANT ->
          moment(value, "concat(" + DAY + ", ' ', substring_index(string(#1), ' ', -1), '+00')");
      case "LIST" -> list(value, ", ", element -> "coalesce(" + quoted(element) + ", 'NULL')");
      default -> throw new Untranslatable("a cast from " + type.id() + " to text");
    };
  }

  static String json(Value value) {
    Type type = value.type();
    if (type.is("VARCHAR") || type.isMoment()) {
      return SparkSql.fill(
          "IF(#1 IS NULL, NULL, substring(#2, 2, length(#2) - 2))",
          value,
          "to_json(array(" + text(value) + "))");
    }
    return switch (type.id()) {
      case "DOUBLE" -> floating(value, true);
      case "DECIMAL" ->
          type.precision() > 15
              ? text(value)
              : floating(Value.of("double(" + value + ")", Type.DOUBLE), true);
      case "FLOAT", "BLOB" -> throw new Untranslatable("a value of type " + type.id() + " as JSON");
      case "LIST" -> list(value, ",", Printing::member);
      case "STRUCT", "TUPLE" -> struct(value);
      default -> text(value);
    };
  }

  private static String member(Value value) {
    return "coalesce(" + json(value) + ", 'null')";
  }

  private static String struct(Value value) {
    boolean named = value.type().is("STRUCT");
    return IntStream.range(0, value.type().parts().size())
        .mapToObj(
            i ->
                (named
                        ? SparkSql.text(
                                JsonMapper.shared().writeValueAsString(value.type().field(i)) + ":")
                            + ", "
                        : "")
                    + member(value.field(i)))
        .collect(
            joining(
                ", ',', ",
                "IF(" + value + " IS NULL, NULL, concat(" + (named ? "'{', " : "'[', "),
                named ? ", '}'))" : ", ']'))"));
  }

  private static String list(Value list, String separator, Function<Value, String> spelt) {
    return "concat('[', array_join(transform(%s, element -> %s), '%s'), ']')"
        .formatted(list, spelt.apply(Value.of("element", list.type().element())), separator);
  }

  /** An element of a list is quoted where it could be taken for more, or for null. */
  private static String quoted(Value element) {
    return element.type().isNested() || element.type().is("JSON")
        ? text(element)
        : SparkSql.fill(
            "IF(#1 RLIKE #2, concat('\\'', regexp_replace(#1, #3, #4), '\\''), #1)",
            text(element),
            SparkSql.text("\\A(?i:null)?\\z|\\A\\s|\\s\\z|[,\"'()\\[\\]{}:=\\\\]"),
            SparkSql.text("['\\\\]"),
            SparkSql.text("\\\\$0"));
  }

  private static String moment(Value value, String finite) {
    return SparkSql.fill(
        "CASE WHEN "
            + TimeFunctions.isFinite(value.type())
            + " THEN "
            + finite
            + " WHEN #1 > DATE '1970-01-01' THEN 'infinity' WHEN #1 IS NOT NULL THEN '-infinity' END",
        value);
  }

  /** The fewest digits that give the number again, which Java 17 does not always find. */
  private static String floating(Value number, boolean json) {
    Type type = number.type();
    String shortest =
        (type.is("DOUBLE") ? IntStream.of(14, 15, 16) : IntStream.of(5, 6, 7, 8))
            .mapToObj(places -> "format_string('%." + places + "e', double(abs(#1)))")
            .collect(
                joining(
                    ", ",
                    "filter(array(",
                    "), tried -> CAST(tried AS " + type.spark() + ") = abs(#1))[0]"));
    String exponent =
        json
            ? "string(place)"
            : "concat(IF(place < 0, '-', '+'), IF(abs(place) < 10, '0', ''), abs(place))";
    String spelt =
        """
        CASE WHEN place < %d OR place > %d THEN concat(left(digits, 1), IF(length(digits) > 1, '.', ''), substr(digits, 2), 'e', %s) \
        WHEN place < 0 THEN concat('0.', repeat('0', -place - 1), digits) \
        ELSE concat(rpad(digits, place + 1, '0'), '.', coalesce(nullif(substr(digits, place + 2), ''), '0')) END"""
            .formatted(json ? -6 : -4, json ? 20 : 15, exponent)
            .replace("place", "CAST(found[1] AS INT)")
            .replace("digits", "found[0]");
    return SparkSql.fill(
        "CASE WHEN #1 = 0 OR (abs(#1) >= 1e-3 AND abs(#1) < 1e7 AND length(string(#1)) < #2) THEN string(#1) WHEN isnan(#1) THEN #3 "
            + "WHEN #1 IS NOT NULL THEN concat(IF(#1 < 0, '-', ''), IF(abs(#1) = double('inf'), #4, "
            + "transform(array(split(replace("
            + shortest
            + ", '.', ''), '0*e')), found -> "
            + spelt
            + ")[0])) END",
        number,
        type.is("DOUBLE") ? 17 : 8,
        json ? "'NaN'" : "'nan'",
        json ? "'Infinity'" : "'inf'");
  }
}
