package dev.assay.spark.dialect;

import static java.util.stream.Collectors.joining;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The patterns of strftime and strptime. Spark's own parser has other widths, and raises on some
 * values.
 */
final class TimeFormats {
  private static final Pattern PIECE = Pattern.compile("(?s)%-?.?|\\s+|[^%\\s]+");
  private static final List<String> MONTHS = Stream.of(Month.values()).map(Month::name).toList();
  private static final List<String> DAYS =
      Stream.of(DayOfWeek.values()).map(DayOfWeek::name).toList();
  private static final Map<String, String> PRINTED =
      Map.ofEntries(
          Map.entry("%y", "yy"),
          Map.entry("%m", "MM"),
          Map.entry("%-m", "M"),
          Map.entry("%d", "dd"),
          Map.entry("%-d", "d"),
          Map.entry("%H", "HH"),
          Map.entry("%-H", "H"),
          Map.entry("%I", "hh"),
          Map.entry("%-I", "h"),
          Map.entry("%M", "mm"),
          Map.entry("%S", "ss"),
          Map.entry("%p", "a"),
          Map.entry("%b", "MMM"),
          Map.entry("%B", "MMMM"),
          Map.entry("%a", "EEE"),
          Map.entry("%A", "EEEE"),
          Map.entry("%j", "DDD"),
          Map.entry("%f", "SSSSSS"),
          Map.entry("%g", "SSS"));

  private final List<String> codes = new ArrayList<>();

  private TimeFormats() {}

  static Value print(Call call) {
    int format = call.typeOf(0).isText() ? 0 : 1;
    Value moment = call.argument(1 - format);
    List<String> parts = new ArrayList<>();
    for (String piece : pieces(call.constant(format))) {
      parts.add(
          switch (piece) {
            case "%%" -> "'%'";
            case "%Y" ->
                "IF(year(#1) BETWEEN 0 AND 9999, lpad(year(#1), 4, '0'), string(year(#1)))";
            default ->
                piece.startsWith("%")
                    ? "date_format(#1, '"
                        + Optional.ofNullable(PRINTED.get(piece)).orElseThrow(() -> refused(piece))
                        + "')"
                    : SparkSql.text(piece).replace("#", "\\u0023");
          });
    }
    return call.strict(
        "#3",
        SparkSql.fill(
            "IF(#1 IS NULL, NULL, concat(''"
                + parts.stream().map(part -> ", " + part).collect(joining())
                + "))",
            moment));
  }

  /** SQL for the text as a timestamp by the first format that fits, or null. */
  static String parse(Call call) {
    List<String> formats =
        call.typeOf(1).isText()
            ? List.of(call.constant(1))
            : call.scalars().each(call.node().path("children").path(1).path("children")).stream()
                .map(format -> Optional.ofNullable(format.constant()).orElseThrow(call::refused))
                .toList();
    call.only(!formats.isEmpty());
    String tries =
        formats.stream().map(format -> new TimeFormats().parse(format)).collect(joining(", "));
    // DuckDB takes these words under any format, and only its strict function knows what they mean.
    String word =
        call.name().startsWith("try_")
            ? "TIMESTAMP '1900-01-01'"
            : "CAST(" + Parsing.of("#1", Type.of("TIMESTAMP")) + " AS TIMESTAMP)";
    return SparkSql.fill(
        "IF(#1 RLIKE '(?i)^\\\\s*(epoch|-?infinity)\\\\s*$', "
            + word
            + ", coalesce("
            + tries
            + "))",
        call.argument(0));
  }

  /** A template over the text. */
  private String parse(String format) {
    String regex =
        pieces(format.strip()).stream().map(this::regex).collect(joining("", "\\A\\s*", "\\s*\\z"));
    String fields =
        IntStream.range(0, codes.size()).mapToObj(i -> "$" + (i + 1)).collect(joining("|"));
    String hour =
        has("p")
            ? "IF(%1$s BETWEEN 1 AND 12, %1$s %% 12 + IF(upper(%2$s) = 'PM', 12, 0), NULL)"
                .formatted(number("HI", 0), text("p"))
            : number("HI", 0);
    String year =
        has("y")
            ? "(%1$s + IF(%1$s < 69, 2000, 1900))".formatted(number("y", 0))
            : number("Y", 1900);
    String month =
        has("bB")
            ? "(instr('%s', upper(left(%s, 3))) div 4 + 1)"
                .formatted(abbreviated(MONTHS), text("bB"))
            : number("m", 1);
    String micros =
        "unix_micros(try_make_timestamp(%s, CAST(%s AS INT), %s, %s, %s, nullif(%s, 60)))"
                .formatted(year, month, number("d", 1), hour, number("M", 0), number("S", 0))
            + (has("j")
                ? " + IF(%1$s BETWEEN 1 AND 366, %1$s - 1, NULL) * 86400000000L"
                    .formatted(number("j", 1))
                : "")
            + (has("fg") ? " + CAST(rpad(%s, 6, '0') AS INT)".formatted(text("fg")) : "")
            + (has("z") ? " - " + Parsing.offset(text("z")) : "");
    if (has("j") && has("dmbB")) {
      throw refused(format);
    }
    String pattern = SparkSql.text(regex).replace("#", "\\u0023");
    return "IF(#1 RLIKE %1$s, transform(array(split(regexp_replace(#1, %1$s, '%2$s'), '[|]')), found -> timestamp_micros(%3$s))[0], NULL)"
        .formatted(pattern, fields, micros);
  }

  private String regex(String piece) {
    if (!piece.startsWith("%") || piece.equals("%%")) {
      return piece.isBlank() ? "\\s++" : Pattern.quote(piece.replace("%%", "%"));
    }
    String code = piece.substring(piece.length() - 1);
    codes.add(code);
    return switch (code) {
      case "d", "m", "y", "H", "I", "M", "S" -> "(\\d{1,2}+)";
      case "Y" -> "(\\d{1,4}+)";
      case "j", "g" -> "(\\d{1,3}+)";
      case "f" -> "(\\d{1,6}+)";
      case "b" -> "((?i)" + abbreviated(MONTHS) + ")";
      case "B" -> "((?i)" + String.join("|", MONTHS) + ")";
      case "a" -> "((?i)" + abbreviated(DAYS) + ")";
      case "A" -> "((?i)" + String.join("|", DAYS) + ")";
      case "p" -> "([AaPp][Mm])";
      case "z" -> "(" + Parsing.OFFSET + ")";
      default -> throw refused(piece);
    };
  }

  private boolean has(String anyOf) {
    return codes.stream().anyMatch(anyOf::contains);
  }

  private String text(String anyOf) {
    return "found["
        + codes.lastIndexOf(codes.stream().filter(anyOf::contains).findFirst().orElseThrow())
        + "]";
  }

  private String number(String anyOf, int otherwise) {
    return has(anyOf) ? "CAST(" + text(anyOf) + " AS INT)" : String.valueOf(otherwise);
  }

  private static String abbreviated(List<String> names) {
    return names.stream().map(name -> name.substring(0, 3)).collect(joining("|"));
  }

  private static List<String> pieces(String format) {
    return PIECE
        .matcher(format)
        .results()
        .map(MatchResult::group)
        .flatMap(
            piece ->
                switch (piece) {
                  case "%F" -> pieces("%Y-%m-%d").stream();
                  case "%T" -> pieces("%H:%M:%S").stream();
                  default -> Stream.of(piece);
                })
        .toList();
  }

  private static Untranslatable refused(String piece) {
    return new Untranslatable("the time format " + piece);
  }
}
