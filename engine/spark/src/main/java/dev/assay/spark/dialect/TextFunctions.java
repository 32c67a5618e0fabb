package dev.assay.spark.dialect;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Functions of text. Both engines count code points. */
final class TextFunctions {
  /** What DuckDB trims unless it is told: Unicode's spaces, and no tab or line end. */
  private static final String SPACES =
      SparkSql.text(
          letters(0, 0x3001, letter -> Character.getType(letter) == Character.SPACE_SEPARATOR));

  /** The letters whose capital Spark spells with several, as in ß and SS. DuckDB keeps to one. */
  private static final String EXPANDING =
      letters(
          0x80,
          0x10000,
          letter ->
              Character.isLetter(letter)
                  && Character.toString(letter).toUpperCase(Locale.ROOT).length() > 1);

  private static final String LOWER =
      "lower(IF(octet_length(#1) = length(#1), #1, translate(#1, 'İΣ', 'iσ')))";

  private TextFunctions() {}

  static void addTo(Functions.Entries list) {
    list.add("lower lcase", 1, LOWER);
    list.add("upper ucase", TextFunctions::upper);
    list.add(
        "length len char_length character_length array_length",
        call ->
            call.only(call.size() == 1)
                .strict(call.typeOf(0).is("LIST") ? "array_size(#1)" : "length(#1)"));
    list.add("strlen octet_length", 1, "octet_length(#1)");
    list.add("trim", call -> trimmed(call, "BOTH"));
    list.add("ltrim", call -> trimmed(call, "LEADING"));
    list.add("rtrim", call -> trimmed(call, "TRAILING"));
    list.add("||", call -> call.strict("concat(#1, #2)"));
    list.add(
        "concat",
        call ->
            call.only(call.type().isText())
                .lenient("concat_ws('', " + SparkSql.places(call.size(), ", ") + ")"));
    list.add(
        "concat_ws",
        call ->
            call.only(call.arguments().stream().noneMatch(part -> part.type().isNested()))
                .lenient("concat_ws(" + SparkSql.places(call.size(), ", ") + ")"));
    list.add("replace", 3, "replace(#1, #2, #3)");
    list.add("translate", 3, "translate(#1, #2, #3)");
    list.add(
        "repeat", call -> call.only(call.type().isText()).strict("repeat(#1, CAST(#2 AS INT))"));
    list.add("starts_with prefix ^@", 2, "startswith(#1, #2)");
    list.add("ends_with suffix", 2, "endswith(#1, #2)");
    list.add(
        "contains",
        call ->
            call.typeOf(0).isText()
                ? call.strict("contains(#1, #2)")
                : ListFunctions.contains(call));
    list.add("strpos instr position", 2, "instr(#1, #2)");
    list.add("left", call -> between(call, "0", "IF(#2 < 0, length(#1) + #2, #2)"));
    list.add("right", call -> between(call, "IF(#2 < 0, -#2, length(#1) - #2)", "length(#1)"));
    list.add("substring substr", TextFunctions::substring);
    list.add("lpad rpad", TextFunctions::padded);
    list.add(
        "string_split str_split split string_to_array",
        call -> call.strict("#3", split(call.argument(0), call.argument(1))));
    list.add(
        "split_part",
        call ->
            call.strict(
                "IF(#1 IS NULL OR #2 IS NULL OR #3 IS NULL, NULL, coalesce(try_element_at(#4, nullif(try_cast(#3 AS INT), 0)), ''))",
                split(call.argument(0), call.argument(1))));
    list.add("~~", call -> like(call, false, false));
    list.add("!~~", call -> like(call, false, true));
    list.add("~~*", call -> like(call, true, false));
    list.add("!~~*", call -> like(call, true, true));
    list.add("like_escape", call -> escapedLike(call, ""));
    list.add("not_like_escape", call -> escapedLike(call, "NOT "));
    list.add(
        "chr",
        call ->
            Value.of(
                SparkSql.text(Character.toString(Integer.parseInt(call.constant(0)))), Type.TEXT));
    list.add("ascii", 1, "ascii(#1)");
    list.add("parse_filename", 1, "regexp_extract(#1, '[^/\\\\\\\\]*\\\\z', 0)");
    list.add("md5", 1, "md5(#1)");
    list.add("sha1", 1, "sha1(#1)");
    list.add("sha256", 1, "sha2(#1, 256)");
    list.add(
        "decode",
        call -> call.only(call.size() == 1).partial("try_validate_utf8(CAST(#1 AS STRING))"));
    list.add(
        "url_encode",
        1,
        "replace(replace(replace(url_encode(#1), '+', '%20'), '*', '%2A'), '%7E', '~')");
  }

  /** The letters from one position up to another, counted from 0, as far as the text has them. */
  static Value between(Call call, String from, String to) {
    Object[] arguments = call.arguments().toArray();
    String known = SparkSql.places(call.size(), " IS NOT NULL AND ") + " IS NOT NULL";
    String part =
        SparkSql.fill(
            "substr(#1, CAST(#2 + 1 AS INT), CAST(greatest(least(#3, length(#1)) - #2, 0) AS INT))",
            call.argument(0),
            SparkSql.fill("least(greatest(" + from + ", 0), length(#1))", arguments),
            SparkSql.fill(to, arguments));
    return call.strict("IF(" + known + ", " + call.more(0) + ", NULL)", part);
  }

  private static Value substring(Call call) {
    if (call.arguments().stream()
        .skip(1)
        .allMatch(bound -> String.valueOf(bound.constant()).matches("[1-9]\\d{0,8}"))) {
      return call.strict(
          call.size() == 2
              ? "substr(#1, CAST(#2 AS INT))"
              : "substr(#1, CAST(#2 AS INT), CAST(#3 AS INT))");
    }
    String start = "IF(#2 < 0, length(#1) + #2, #2 - 1)";
    return call.size() == 2
        ? between(call, start, "length(#1)")
        : between(call, start + " + least(#3, 0)", start + " + greatest(#3, 0)");
  }

  private static Value trimmed(Call call, String side) {
    return call.strict("trim(" + side + " #2 FROM #1)", SPACES);
  }

  private static Value padded(Call call) {
    return call.partial("IF(#3 = '' AND length(#1) < #2, NULL, " + call.name() + "(#1, #2, #3))");
  }

  private static String split(Value text, Value separator) {
    return SparkSql.fill(
        "split(#1, IF(#2 = '', '', concat(#3, replace(#2, #4, #5), #4)), -1)",
        text,
        separator,
        SparkSql.text("\\Q"),
        SparkSql.text("\\E"),
        SparkSql.text("\\E\\\\E\\Q"));
  }

  // A backslash escapes nothing in DuckDB's patterns.
  private static Value like(Call call, boolean anyCase, boolean negated) {
    List<String> sides =
        call.arguments().stream()
            .map(side -> anyCase ? SparkSql.fill(LOWER, side) : side.sql())
            .toList();
    return call.strict(
        "#3 " + (negated ? "NOT " : "") + "LIKE replace(#4, '\\\\', '\\\\\\\\')", sides.toArray());
  }

  private static Value escapedLike(Call call, String not) {
    String escape = call.constant(2);
    call.only(
        escape.matches("[!#$/\\\\^|~]")
            && call.constant(1).matches("(?s)([^%1$s]|%1$s[%%_%1$s])*".formatted("\\" + escape)));
    return call.strict("#1 " + not + "LIKE #2 ESCAPE #3");
  }

  private static Value upper(Call call) {
    String capitals =
        EXPANDING
            .chars()
            .map(letter -> letter == 'ß' ? 'ẞ' : Character.toUpperCase(letter))
            .mapToObj(Character::toString)
            .collect(joining());
    return call.strict(
        "IF(length(upper(#1)) = length(#1), upper(#1), array_join(transform(split(#1, ''), letter -> IF(length(upper(letter)) = 1, upper(letter), translate(letter, #2, #3))), ''))",
        SparkSql.text(EXPANDING),
        SparkSql.text(capitals));
  }

  private static String letters(int from, int to, IntPredicate chosen) {
    return IntStream.range(from, to)
        .filter(chosen)
        .mapToObj(Character::toString)
        .collect(joining());
  }
}
