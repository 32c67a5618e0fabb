package dev.assay.engine.types;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.FieldType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and timestamps. DuckDB's casts drop offsets and trailing words, and take 24 for a
 * year, so each is guarded. Nothing here consults the session's zone.
 */
final class Moments {
  private static final String TIMESTAMP = "TIMESTAMP";
  private static final String ISO_DAY = "\\d{4}-\\d\\d?-\\d\\d?";
  private static final String CLOCK = "[T ]\\d\\d?:\\d\\d(:\\d\\d(\\.\\d{1,6}0*)?)?";
  private static final String OFFSET = "[+-](0\\d|1[0-5])(:?[0-5]\\d)?";
  private static final String MIDNIGHT = "[T ]0?0:00(:00(\\.0+)?)?(Z|[+-]00(:?00)?)?";
  private static final String NAMED_DAY =
      "(\\d\\d?[ -][A-Za-z]{3,9}[ -]|[A-Za-z]{3,9} \\d\\d?,? )\\d{4}";
  private static final String NAMED_FORMATS = "['%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y']";

  private Moments() {}

  static boolean covers(Kind kind) {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_TZ;
  }

  static Term fromStored(Term value, FieldType type) {
    String sql =
        StoredType.of(value.type()).family() == StoredType.Family.INSTANT
            ? inUtc(value.id())
            : "TRY_CAST(" + value + " AS TIMESTAMP)";
    return as(
        type, Term.of(TIMESTAMP, "CASE WHEN isfinite(" + value + ") THEN " + sql + " END", value));
  }

  static Term fromText(Term text, Reading reading) {
    FieldType type = reading.type();
    if (reading.formats().isEmpty()) {
      return type.kind() == Kind.DATE ? date(text) : as(type, timestamp(text));
    }
    Term read = null;
    boolean isoIsSafe = true;
    for (String format : reading.formats()) {
      TimePattern pattern = new TimePattern(format);
      isoIsSafe &= !pattern.putsDayBetweenYearAndMonth();
      if (pattern.problem().isEmpty()) {
        read = orPattern(read, text, pattern);
      }
    }
    if (read == null) {
      return Term.nothing(type.sql());
    }
    Term formatted = as(type, read);
    return isoIsSafe ? orIso(formatted, text, type) : formatted;
  }

  // A workbook's date cells arrive in ISO form, whatever its text cells look like.
  private static Term orIso(Term formatted, Term text, FieldType type) {
    String sql =
        "CASE WHEN %s IS NULL THEN CASE WHEN %s THEN %s END END"
            .formatted(formatted, Text.matches(text.id(), Text.padded(ISO_DAY + ".*")), text);
    Term iso = fromText(Term.of(Sql.TEXT, sql, formatted, text), Reading.of(type));
    return Term.of(type.sql(), "coalesce(" + formatted + ", " + iso + ")", formatted, iso);
  }

  private static Term orPattern(@Nullable Term earlier, Term text, TimePattern pattern) {
    List<Term> inputs = new ArrayList<>(List.of(text));
    String before = "";
    if (earlier != null) {
      inputs.add(earlier);
      before = "WHEN %1$s IS NOT NULL THEN %1$s ".formatted(earlier);
    }
    String sql =
        "CASE %sWHEN %s THEN %s WHEN %s THEN %s END"
            .formatted(
                before,
                Text.matches(text.id(), pattern.regex()),
                parsed(text.id(), pattern),
                Text.matches(text.id(), Text.padded(pattern.regex())),
                parsed(Text.trimmed(text.id()), pattern));
    return Term.of(TIMESTAMP, sql, inputs);
  }

  private static String parsed(String text, TimePattern pattern) {
    String spelt = pattern.hasOffset() ? "regexp_replace(" + text + ", 'Z$', '+00')" : text;
    if (pattern.hasNanoseconds()) {
      spelt = "regexp_replace(" + spelt + ", '([.,]\\d{6})\\d+', '\\1')";
    }
    String parsed = "try_strptime(" + spelt + ", " + Sql.text(pattern.forDuckDb()) + ")";
    return "TRY(" + (pattern.hasZone() ? inUtc(parsed) : "CAST(" + parsed + " AS TIMESTAMP)") + ")";
  }

  private static Term date(Term text) {
    Term cast = Term.of("DATE", "TRY_CAST(" + text + " AS DATE)", text);
    String careful =
        "CASE WHEN %s THEN TRY_CAST(regexp_extract(iso, '%s') AS DATE) END"
            .formatted(Text.matches("iso", ISO_DAY + "(" + MIDNIGHT + ")?"), ISO_DAY);
    String sql =
        """
        CASE WHEN %2$s >= DATE '1000-01-01' AND %1$s LIKE '____-__-__' THEN %2$s \
        WHEN %3$s THEN %2$s \
        %4$s \
        WHEN %5$s THEN %6$s END\
        """
            .formatted(
                text,
                cast,
                Text.matches(
                    text.id(), "\\d{4}/\\d\\d?/\\d\\d?|" + ISO_DAY + "(" + MIDNIGHT + ")?"),
                Stream.of("%Y%m%d", "%d %b %Y", "%d-%b-%Y")
                    .map(format -> dateIn(text, new TimePattern(format)))
                    .collect(joining(" ")),
                mayBeStandard(text),
                inIsoForm(text, careful));
    return Term.of("DATE", sql, text, cast);
  }

  private static String dateIn(Term text, TimePattern pattern) {
    return "WHEN %s THEN CAST(%s AS DATE)"
        .formatted(Text.matches(text.id(), pattern.regex()), parsed(text.id(), pattern));
  }

  private static Term timestamp(Term text) {
    String sql =
        "CASE %s WHEN %s THEN %s END"
            .formatted(
                isoTimestamp(text.id()),
                mayBeStandard(text),
                inIsoForm(text, "CASE " + isoTimestamp("iso") + " END"));
    return Term.of(TIMESTAMP, sql, text);
  }

  private static String isoTimestamp(String text) {
    return "WHEN %s THEN TRY_CAST(%s AS TIMESTAMP) WHEN %s THEN %s"
        .formatted(
            Text.matches(text, ISO_DAY + "(" + CLOCK + "Z?)?"),
            text,
            Text.matches(text, ISO_DAY + CLOCK + OFFSET),
            inUtc("TRY_CAST(" + text + " AS TIMESTAMPTZ)"));
  }

  // Spares the slow rewriting for values that it cannot help, such as 01/02/2024.
  private static String mayBeStandard(Term text) {
    return Text.matches(text.id(), Text.padded("(\\d{4}|" + NAMED_DAY + ").*"));
  }

  // Evaluates the body with "iso" standing for the text, its other standard spellings rewritten.
  private static String inIsoForm(Term text, String body) {
    String named =
        """
        CASE WHEN regexp_matches(%3$s, '^%1$s') THEN CAST(CAST(try_strptime(translate(\
        regexp_extract(%3$s, '^%1$s'), '-,', ' '), %2$s) AS DATE) AS VARCHAR) \
        || regexp_replace(%3$s, '^%1$s', '') ELSE %3$s END\
        """
            .formatted(NAMED_DAY, NAMED_FORMATS, Text.trimmed(text.id()));
    String[][] rewrites = {
      {"^(\\d{4})(\\d\\d)(\\d\\d)T(\\d\\d)(\\d\\d)(\\d\\d)", "\\1-\\2-\\3T\\4:\\5:\\6"},
      {"^(\\d{4})(\\d\\d)(\\d\\d)", "\\1-\\2-\\3"},
      {"^(\\d{4})[/.](\\d\\d?)[/.]", "\\1-\\2-"},
      {"(:\\d\\d),(\\d)", "\\1.\\2"},
      {"(\\d) ?(UTC|GMT|z)$", "\\1Z"},
      {"(\\d) ([+-][\\d:]+|Z)$", "\\1\\2"}
    };
    String iso = named;
    for (String[] rewrite : rewrites) {
      iso = "regexp_replace(%s, '%s', '%s')".formatted(iso, rewrite[0], rewrite[1]);
    }
    return Text.let("iso", iso, body);
  }

  private static Term as(FieldType type, Term timestamp) {
    String sql =
        switch (type.kind()) {
          case DATE -> "CASE WHEN epoch_us(%1$s) %% 86400000000 = 0 THEN CAST(%1$s AS DATE) END";
          case TIMESTAMP_TZ -> "make_timestamptz(epoch_us(%1$s))";
          default -> null;
        };
    return sql == null ? timestamp : Term.of(type.sql(), sql.formatted(timestamp), timestamp);
  }

  private static String inUtc(String instant) {
    return "make_timestamp(epoch_us(" + instant + "))";
  }
}
