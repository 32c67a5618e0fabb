package dev.assay.spark.dialect;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.expr.Dialect;
import dev.assay.engine.sql.Sql;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Literals. */
final class Constants {
  private static final long MICROS_A_DAY = 86_400_000_000L;

  private Constants() {}

  static Value of(JsonNode constant) {
    return of(Type.of(constant.path("type")), constant);
  }

  private static Value of(Type type, JsonNode constant) {
    JsonNode value = constant.path("value");
    if (constant.path("is_null").asBoolean(false)) {
      return type.is("NULL") ? Value.of("NULL", type) : Value.nothing(type);
    }
    return switch (type.id()) {
      case "VARCHAR", "JSON" ->
          new Value(SparkSql.text(value.asString("")), type, "", true, value.asString(""));
      case "BOOLEAN" -> new Value(value.asString(), type, "", true, value.asString());
      case "FLOAT", "DOUBLE" -> number(value.asString(), type);
      case "INTERVAL" ->
          Value.of(
              TimeFunctions.interval(
                  value.path("months").asString(),
                  (value.path("days").asLong() * MICROS_A_DAY + value.path("micros").asLong())
                      + "L"),
              type);
      case "LIST" ->
          Value.of(
              value
                  .path("children")
                  .valueStream()
                  .map(item -> of(type.element(), item).sql())
                  .collect(joining(", ", "CAST(array(", ") AS " + type.spark() + ")")),
              type);
      case "DATE" -> Value.of("date_from_unix_date(" + value.asInt() + ")", type);
      case "TIMESTAMP", Type.INSTANT -> Value.of("timestamp_micros(" + value.asLong() + "L)", type);
      default -> {
        if (!type.isExact()) {
          throw new Untranslatable("a constant of type " + type.id());
        }
        yield number(new BigDecimal(whole(value), type.scale()).toPlainString(), type);
      }
    };
  }

  static Value number(String text, Type type) {
    String sql =
        switch (type.id()) {
          case "INTEGER" -> text;
          case "BIGINT" -> text + "L";
          default -> "CAST('" + text + "' AS " + type.spark() + ")";
        };
    return new Value(sql.startsWith("-") ? "(" + sql + ")" : sql, type, "", true, text);
  }

  /** Quoted text as a number or a moment, read by DuckDB itself. */
  static Value read(Dialect dialect, String text, Type type, boolean tried) {
    String spelt = type.is("DECIMAL") ? type.spark() : type.id();
    String cast = "CAST(" + Sql.text(text) + " AS " + spelt + ")";
    Optional<String> value = dialect.value(type.isMoment() ? "epoch_us(" + cast + ")" : cast);
    if (value.isPresent()) {
      return type.isMoment()
          ? Value.of("CAST(timestamp_micros(" + value.get() + "L) AS " + type.spark() + ")", type)
          : number(value.get().replace("-nan", "nan"), type);
    }
    if (dialect.value(cast).isPresent()) {
      throw new Untranslatable("the constant '" + text + "'");
    }
    return tried ? Value.nothing(type) : Value.nothing(type).orNullAndFailingIf("true");
  }

  private static BigInteger whole(JsonNode value) {
    return value.isObject()
        ? value
            .path("upper")
            .bigIntegerValue()
            .shiftLeft(Long.SIZE)
            .add(value.path("lower").bigIntegerValue())
        : value.bigIntegerValue();
  }
}
