package dev.assay.spark.dialect;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.expr.Dialect;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * A type of DuckDB's.
 *
 * @param id as DuckDB calls it, or JSON
 * @param parts a list's element, or a struct's fields
 */
public record Type(String id, int precision, int scale, List<Type> parts, List<String> names) {
  private static final List<String> WHOLE =
      List.of("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT");
  private static final List<Integer> DIGITS = List.of(3, 5, 10, 19, 38);

  static final Type TEXT = of("VARCHAR");
  static final Type BOOLEAN = of("BOOLEAN");
  static final Type BIGINT = of("BIGINT");
  static final Type DOUBLE = of("DOUBLE");
  static final String INSTANT = "TIMESTAMP WITH TIME ZONE";

  static Type of(String id) {
    return new Type(
        id, WHOLE.contains(id) ? DIGITS.get(WHOLE.indexOf(id)) : 0, 0, List.of(), List.of());
  }

  /** {@code name} is as DuckDB spells it. */
  static Type named(Dialect dialect, String name) {
    return of(
        dialect
            .bind("SELECT NULL::" + name)
            .path("plans")
            .path(0)
            .path("expressions")
            .path(0)
            .path("return_type"));
  }

  static Type of(JsonNode type) {
    String id = type.path("id").asString();
    JsonNode info = type.path("type_info");
    if (!info.path("collation").asString("").isEmpty()) {
      throw new Untranslatable("COLLATE");
    }
    return switch (id) {
      case "DECIMAL" ->
          new Type(
              id, info.path("width").asInt(), info.path("scale").asInt(0), List.of(), List.of());
      case "LIST" -> new Type(id, 0, 0, List.of(of(info.path("child_type"))), List.of());
      case "STRUCT", "TUPLE" ->
          new Type(
              id,
              0,
              0,
              info.path("child_types")
                  .valueStream()
                  .map(field -> of(field.path("second")))
                  .toList(),
              info.path("child_types")
                  .valueStream()
                  .map(field -> field.path("first").asString(""))
                  .toList());
      default -> of(info.path("alias").asString("").equals("JSON") ? "JSON" : id);
    };
  }

  /** While it is calculated with, a timestamp of either kind is an instant in UTC. */
  public String spark() {
    return spelt("TIMESTAMP");
  }

  /** As a file holds it. */
  public String stored() {
    return spelt("TIMESTAMP_NTZ");
  }

  private String spelt(String local) {
    return switch (id) {
      case "BOOLEAN", "TINYINT", "SMALLINT", "BIGINT", "FLOAT", "DOUBLE", "DATE" -> id;
      case "INTEGER" -> "INT";
      case "HUGEINT", "DECIMAL" -> "DECIMAL(" + precision + "," + scale + ")";
      case "VARCHAR", "JSON" -> "STRING";
      case "BLOB" -> "BINARY";
      case "NULL" -> "VOID";
      case "TIMESTAMP", "TIMESTAMP_MS" -> local;
      case INSTANT -> "TIMESTAMP";
      case "LIST" -> "ARRAY<" + element().spelt(local) + ">";
      case "STRUCT", "TUPLE" ->
          IntStream.range(0, parts.size())
              .mapToObj(i -> SparkSql.name(field(i)) + ": " + parts.get(i).spelt(local))
              .collect(joining(", ", "STRUCT<", ">"));
      default -> throw new Untranslatable("a value of type " + id);
    };
  }

  String field(int index) {
    return names.get(index).isEmpty() ? "f" + index : names.get(index);
  }

  Type element() {
    return parts.getFirst();
  }

  boolean is(String other) {
    return id.equals(other);
  }

  boolean isText() {
    return is("VARCHAR") || is("JSON");
  }

  boolean isWhole() {
    return WHOLE.contains(id);
  }

  boolean isExact() {
    return isWhole() || is("DECIMAL");
  }

  boolean isFloating() {
    return is("DOUBLE") || is("FLOAT");
  }

  boolean isNumber() {
    return isExact() || isFloating();
  }

  boolean isMoment() {
    return is("DATE") || id.startsWith("TIMESTAMP");
  }

  boolean isNested() {
    return !parts.isEmpty();
  }
}
