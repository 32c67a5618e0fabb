package dev.assay.lake.delta;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.sql.Sql;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A DuckDB type that a Delta table can hold, in the spelling of each. */
public record DuckType(String sql, DataType delta) {
  private static final Map<String, DataType> PLAIN =
      Map.ofEntries(
          Map.entry("BOOLEAN", BooleanType.BOOLEAN),
          Map.entry("TINYINT", ByteType.BYTE),
          Map.entry("SMALLINT", ShortType.SHORT),
          Map.entry("INTEGER", IntegerType.INTEGER),
          Map.entry("BIGINT", LongType.LONG),
          Map.entry("FLOAT", FloatType.FLOAT),
          Map.entry("DOUBLE", DoubleType.DOUBLE),
          Map.entry("DATE", DateType.DATE),
          Map.entry("TIMESTAMP", TimestampNTZType.TIMESTAMP_NTZ),
          Map.entry("TIMESTAMP WITH TIME ZONE", TimestampType.TIMESTAMP),
          Map.entry("BLOB", BinaryType.BINARY),
          Map.entry("VARCHAR", StringType.STRING));
  private static final Pattern LIST = Pattern.compile("(?s)(.*)\\[\\d*]");
  private static final Pattern CALL = Pattern.compile("(?s)(STRUCT|MAP|DECIMAL)\\((.+)\\)");
  private static final Pattern MEMBER = Pattern.compile("(?s)(\"(?:[^\"]|\"\")*+\"|\\S+) (.+)");

  /** The nearest to any type. Where Delta has nothing like it, that is text. */
  public static DuckType parse(String sql) {
    Matcher list = LIST.matcher(sql);
    if (list.matches()) {
      DuckType item = parse(list.group(1));
      return new DuckType(item.sql + "[]", new ArrayType(item.delta, true));
    }
    Matcher call = CALL.matcher(sql);
    if (call.matches()) {
      List<String> arguments = arguments(call.group(2));
      return switch (call.group(1)) {
        case "STRUCT" -> struct(arguments);
        case "MAP" -> map(parse(arguments.get(0)), parse(arguments.get(1)));
        default ->
            new DuckType(
                sql,
                new DecimalType(
                    Integer.parseInt(arguments.get(0)), Integer.parseInt(arguments.get(1))));
      };
    }
    DataType plain = PLAIN.get(sql);
    return plain != null
        ? new DuckType(sql, plain)
        : parse(
            switch (sql) {
              case "UTINYINT" -> "SMALLINT";
              case "USMALLINT" -> "INTEGER";
              case "UINTEGER" -> "BIGINT";
              case "UBIGINT" -> "DECIMAL(20,0)";
              case "HUGEINT", "UHUGEINT" -> "DECIMAL(38,0)";
              case "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> "TIMESTAMP";
              default -> Sql.TEXT;
            });
  }

  static String spell(DataType type) {
    return spell(type, StructField::getName);
  }

  /** {@code naming} names the members of structs. */
  static String spell(DataType type, Function<StructField, String> naming) {
    return switch (type) {
      case StructType struct ->
          struct.fields().stream()
              .map(
                  field -> Sql.name(naming.apply(field)) + " " + spell(field.getDataType(), naming))
              .collect(joining(", ", "STRUCT(", ")"));
      case ArrayType list -> spell(list.getElementType(), naming) + "[]";
      case MapType map ->
          "MAP(" + spell(map.getKeyType(), naming) + ", " + spell(map.getValueType(), naming) + ")";
      case DecimalType decimal ->
          "DECIMAL(" + decimal.getPrecision() + "," + decimal.getScale() + ")";
      case StringType _ -> Sql.TEXT;
      default ->
          PLAIN.entrySet().stream()
              .filter(known -> known.getValue().equals(type))
              .map(Map.Entry::getKey)
              .findFirst()
              .orElseThrow(() -> new Unsupported("the column type " + type));
    };
  }

  private static DuckType map(DuckType key, DuckType value) {
    return new DuckType(
        "MAP(" + key.sql + ", " + value.sql + ")", new MapType(key.delta, value.delta, true));
  }

  private static DuckType struct(List<String> members) {
    List<String> spelled = new ArrayList<>();
    List<StructField> fields = new ArrayList<>();
    for (String text : members) {
      Matcher member = MEMBER.matcher(text);
      if (!member.matches()) {
        return parse(Sql.TEXT);
      }
      String name = member.group(1);
      DuckType type = parse(member.group(2));
      spelled.add(name + " " + type.sql);
      fields.add(
          new StructField(
              name.startsWith("\"")
                  ? name.substring(1, name.length() - 1).replace("\"\"", "\"")
                  : name,
              type.delta,
              true));
    }
    return new DuckType("STRUCT(" + String.join(", ", spelled) + ")", new StructType(fields));
  }

  /** Splits at the commas outside brackets and quotes. */
  private static List<String> arguments(String text) {
    List<String> found = new ArrayList<>();
    int start = 0;
    int depth = 0;
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (quote != 0) {
        quote = next == quote ? 0 : quote;
      } else if (next == '"' || next == '\'') {
        quote = next;
      } else if (next == '(' || next == ')') {
        depth += next == '(' ? 1 : -1;
      } else if (next == ',' && depth == 0) {
        found.add(text.substring(start, i).strip());
        start = i + 1;
      }
    }
    found.add(text.substring(start).strip());
    return found;
  }
}
