package dev.assay.engine.types;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A type that a contract can declare. Only a decimal has a precision and a scale. */
public record FieldType(Kind kind, int precision, int scale) {
  /** A family of values, with the names that a contract may call it by. */
  public enum Kind {
    STRING("VARCHAR", "string", "str", "text", "varchar"),
    INTEGER("BIGINT", "integer", "int", "long", "bigint"),
    FLOAT("DOUBLE", "float", "double", "number"),
    DECIMAL("DECIMAL"),
    BOOLEAN("BOOLEAN", "boolean", "bool"),
    DATE("DATE", "date"),
    TIMESTAMP("TIMESTAMP", "timestamp", "datetime"),
    TIMESTAMP_TZ("TIMESTAMP WITH TIME ZONE", "timestamp_tz");

    private final String sql;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> names;

    Kind(String sql, String... names) {
      this.sql = sql;
      this.names = List.of(names);
    }
  }

  private static final Pattern DECIMAL =
      Pattern.compile("(?:decimal|numeric) *\\( *(\\d{1,2}) *(?:, *(\\d{1,2}) *)?\\)");

  public static FieldType of(Kind kind) {
    return new FieldType(kind, 0, 0);
  }

  public static Optional<FieldType> parse(String written) {
    String name = written.strip().toLowerCase(Locale.ROOT);
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      int precision = Integer.parseInt(decimal.group(1));
      int scale = decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2));
      return precision >= 1 && precision <= 38 && scale <= precision
          ? Optional.of(new FieldType(Kind.DECIMAL, precision, scale))
          : Optional.empty();
    }
    return Stream.of(Kind.values())
        .filter(kind -> kind.names.contains(name))
        .findFirst()
        .map(FieldType::of);
  }

  /** Every name of a type, with an example for the decimal. */
  public static List<String> names() {
    return Stream.concat(
            Stream.of(Kind.values()).flatMap(kind -> kind.names.stream()),
            Stream.of("decimal(18,2)"))
        .toList();
  }

  /** The type that values are stored in, as DuckDB spells it. */
  public String sql() {
    return kind == Kind.DECIMAL ? "DECIMAL(" + precision + "," + scale + ")" : kind.sql;
  }

  /** The name that a contract would use. */
  public String label() {
    return kind == Kind.DECIMAL ? sql().toLowerCase(Locale.ROOT) : kind.names.getFirst();
  }
}
