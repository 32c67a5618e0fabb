package dev.assay.engine.types;

import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.FieldType.Kind;
import java.util.Optional;

/** The one strict conversion: a value converts exactly or not at all, and never raises. */
public final class Conversion {
  private Conversion() {}

  /**
   * The value in the reading's type, and null where it is null or does not convert. It is {@code
   * value} itself when nothing needs doing.
   */
  public static Term convert(Term value, Reading reading) {
    FieldType type = reading.type();
    StoredType stored = StoredType.of(value.type());
    // A DOUBLE may still hold NaN or an infinity.
    if (value.type().equals(type.sql()) && type.kind() != Kind.FLOAT) {
      return value;
    }
    if (stored.widensTo(StoredType.of(type.sql()))) {
      return Term.of(type.sql(), cast(value, type.sql()), value);
    }
    return direct(value, stored, type).orElseGet(() -> throughText(value, stored, reading));
  }

  /** The original text where the conversion failed, else null; empty when it cannot fail. */
  public static Optional<Term> unreadable(Term value, Term converted) {
    if (converted.equals(value)
        || converted.sql().equals(cast(value, converted.type()))
        || (converted.isText() && !value.type().equals("BLOB"))) {
      return Optional.empty();
    }
    String text = text(value.id(), value.type());
    String sql =
        "CASE WHEN %s IS NOT NULL THEN NULL WHEN %s THEN %s END"
            .formatted(converted, Text.isFilled(text), text);
    return Optional.of(Term.of(Sql.TEXT, sql, value, converted));
  }

  /** SQL for a value of any type as text. Lists and structs become compact JSON. */
  public static String text(String value, String type) {
    String cast = "CAST(" + value + " AS VARCHAR)";
    return switch (StoredType.of(type).family()) {
      case TEXT -> type.equals(Sql.TEXT) ? value : cast;
      case JSON ->
          "CASE WHEN starts_with(%1$s, '\"') THEN TRY(%2$s ->> '$') ELSE nullif(%1$s, 'null') END"
              .formatted(cast, value);
      // Joined as text, because to_json would respell the numbers inside.
      case JSON_LIST ->
          ("('[' || array_to_string(list_transform(%s, lambda item:"
                  + " coalesce(CAST(item AS VARCHAR), 'null')), ',') || ']')")
              .formatted(value);
      case NESTED -> "CAST(to_json(" + value + ") AS VARCHAR)";
      case NOTHING, WHOLE, DECIMAL, FLOATING, DATE, TIMESTAMP, INSTANT, BYTES, OTHER -> cast;
    };
  }

  // Pairs of types for which the way through text would be slow or inexact.
  private static Optional<Term> direct(Term value, StoredType stored, FieldType type) {
    Kind kind = type.kind();
    boolean isDouble = value.type().equals("DOUBLE");
    String pattern =
        switch (stored.family()) {
          case BYTES -> kind == Kind.STRING ? "TRY(decode(%1$s))" : null;
          case WHOLE, DECIMAL, FLOATING -> {
            if (kind == Kind.INTEGER) {
              yield "CASE WHEN %1$s = trunc(%1$s) THEN TRY_CAST(%1$s AS BIGINT) END";
            } else if (kind == Kind.BOOLEAN) {
              yield "CASE WHEN %1$s = 1 THEN true WHEN %1$s = 0 THEN false END";
            }
            yield isDouble && kind == Kind.FLOAT ? "CASE WHEN isfinite(%1$s) THEN %1$s END" : null;
          }
          case TEXT, JSON, JSON_LIST, NESTED, NOTHING, DATE, TIMESTAMP, INSTANT, OTHER -> null;
        };
    if (pattern != null) {
      return Optional.of(Term.of(type.sql(), pattern.formatted(value), value));
    }
    return stored.isMoment() && Moments.covers(kind)
        ? Optional.of(Moments.fromStored(value, type))
        : Optional.empty();
  }

  private static Term throughText(Term value, StoredType stored, Reading reading) {
    Term text = value.isText() ? value : Term.of(Sql.TEXT, text(value.id(), value.type()), value);
    FieldType type = reading.type();
    return switch (type.kind()) {
      case STRING -> text;
      case BOOLEAN -> truth(text);
      // Separators tell how text is spelt; a stored number has no spelling.
      case INTEGER, FLOAT, DECIMAL ->
          Numbers.fromText(text, stored.isNumber() ? Reading.of(type) : reading);
      case DATE, TIMESTAMP, TIMESTAMP_TZ -> Moments.fromText(text, reading);
    };
  }

  private static Term truth(Term text) {
    String sql =
        """
        CASE WHEN %1$s = 'true' THEN true WHEN %1$s = 'false' THEN false \
        WHEN strlen(%1$s) = 1 THEN TRY_CAST(%1$s AS BOOLEAN) \
        WHEN %2$s THEN true WHEN %3$s THEN false END\
        """
            .formatted(
                text,
                Text.matches(text.id(), Text.padded("(?i:true|yes|y|t|1)")),
                Text.matches(text.id(), Text.padded("(?i:false|no|n|f|0)")));
    return Term.of(Sql.BOOLEAN, sql, text);
  }

  private static String cast(Term value, String type) {
    return "CAST(" + value + " AS " + type + ")";
  }
}
