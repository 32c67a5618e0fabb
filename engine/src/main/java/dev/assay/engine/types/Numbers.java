package dev.assay.engine.types;

import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.FieldType.Kind;
import java.util.stream.Stream;

/**
 * Reads numbers from text. DuckDB's cast rounds, and takes hexadecimal and underscores, so its
 * result stands only where a cheap check vouches for it; the patterns see just the other values.
 */
final class Numbers {
  /** What spreadsheets write for a negative number in some countries. */
  static final String MINUS = "−";

  private static final String EXPONENT = "[eE][+-]?\\d{1,4}";
  private static final String NUMBER = "[+−-]?(\\d+\\.?\\d*|\\.\\d+)(" + EXPONENT + ")?";

  private Numbers() {}

  static boolean covers(Kind kind) {
    return kind == Kind.INTEGER || kind == Kind.FLOAT || kind == Kind.DECIMAL;
  }

  static Term fromText(Term written, Reading reading) {
    Term text = withoutSeparators(written, reading);
    FieldType type = reading.type();
    Term cast = Term.of(type.sql(), "TRY_CAST(" + text + " AS " + type.sql() + ")", text);
    String sql = type.kind() == Kind.FLOAT ? floating(text, cast) : exact(text, cast, type);
    return Term.of(type.sql(), sql, text, cast);
  }

  /** A point that groups thousands leaves the comma for the decimals. */
  static String decimalSeparator(Reading reading) {
    return requireNonNullElse(
        reading.decimalSeparator(), ".".equals(reading.thousandsSeparator()) ? "," : ".");
  }

  /** What a number looks like under the reading's separators. Java and DuckDB both take it. */
  static String pattern(Reading reading) {
    String whole = "\\d+";
    String thousands = reading.thousandsSeparator();
    if (thousands != null) {
      // Groups of three, or of two before the last as in India.
      whole +=
          "|[1-9]\\d{0,2}(%1$s\\d{3})+|[1-9]\\d?(%1$s\\d{2})+%1$s\\d{3}".formatted(mark(thousands));
    }
    return "[+−-]?((%1$s)(%2$s\\d*)?|%2$s\\d+)(%3$s)?"
        .formatted(whole, Text.literal(decimalSeparator(reading)), EXPONENT);
  }

  private static String mark(String thousands) {
    return "[" + Text.literal(lookalikes(thousands)) + "]";
  }

  // Nobody can see which space or apostrophe a spreadsheet wrote.
  private static String lookalikes(String thousands) {
    return Stream.of(" \u00a0\u202f", "'’")
        .filter(marks -> marks.contains(thousands))
        .findFirst()
        .orElse(thousands);
  }

  private static Term withoutSeparators(Term text, Reading reading) {
    String decimal = decimalSeparator(reading);
    String thousands = reading.thousandsSeparator();
    if (decimal.equals(".") && thousands == null) {
      return text;
    }
    String plain = text.id();
    for (char mark : (thousands == null ? "" : lookalikes(thousands)).toCharArray()) {
      plain = "replace(%s, %s, '')".formatted(plain, Sql.text(String.valueOf(mark)));
    }
    String sql =
        "CASE WHEN %s THEN replace(%s, %s, '.') END"
            .formatted(
                Text.matches(text.id(), Text.padded(pattern(reading))), plain, Sql.text(decimal));
    return Term.of(Sql.TEXT, sql, text);
  }

  private static String floating(Term text, Term cast) {
    String careful =
        """
        CASE WHEN NOT isfinite(number) THEN NULL \
        WHEN number = 0 AND regexp_matches(%1$s, '^[^eE]*[1-9]') THEN NULL \
        WHEN %2$s AND TRY_CAST(%3$s AS BIGINT) <> TRY_CAST(number AS HUGEINT) THEN NULL \
        ELSE number END\
        """
            .formatted(text, Text.matches(text.id(), Text.padded("[+−-]?\\d+")), bare(text));
    // Below 2^53 no whole number loses digits, and "1e-400" is the shortest way to vanish. Text
    // that sorts before "-" starts with a space or a plus, and the cast would take "+-1".
    return """
    CASE WHEN abs(%2$s) < 9e15 AND (%2$s <> 0 OR strlen(%1$s) < 6) AND %1$s >= '-' \
    AND NOT contains(%1$s, '_') THEN %2$s WHEN %3$s THEN %4$s END\
    """
        .formatted(
            text,
            cast,
            Text.matches(text.id(), Text.padded(NUMBER)),
            Text.let("number", "TRY_CAST(" + bare(text) + " AS DOUBLE)", careful));
  }

  private static String exact(Term text, Term cast, FieldType type) {
    int scale = type.scale();
    String fraction = scale == 0 ? "0+" : "\\d{1," + scale + "}0*";
    String fitting = "[+-]?(\\d+(\\.(%1$s)?)?|\\.%1$s)".formatted(fraction);
    // The widest type, as the cast wants the digits to fit before it applies the exponent.
    String careful = "TRY_CAST(%s AS DECIMAL(38,%d))".formatted(bare(text), scale);
    // Rounding always changes the significant digits, wherever an exponent has put the point.
    return """
    CASE WHEN CAST(%2$s AS VARCHAR) = %1$s THEN %2$s WHEN %3$s THEN %2$s \
    WHEN %4$s THEN CASE WHEN %5$s = %6$s THEN TRY_CAST(%7$s AS %8$s) END END\
    """
        .formatted(
            text,
            cast,
            Text.matches(text.id(), fitting),
            Text.matches(text.id(), Text.padded(NUMBER)),
            significant(text.id()),
            significant("CAST(" + careful + " AS VARCHAR)"),
            careful,
            type.sql());
  }

  private static String significant(String number) {
    return "trim(regexp_replace(" + number + ", '[eE].*|\\D', '', 'g'), '0')";
  }

  private static String bare(Term text) {
    return "replace(" + Text.trimmed(text.id()) + ", '" + MINUS + "', '-')";
  }
}
