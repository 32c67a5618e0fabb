package dev.assay.spark.dialect;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Functions with a regular expression, which must be a constant. */
final class RegexFunctions {
  private static final Pattern REPLACEMENT = Pattern.compile("(?s)\\\\(.?)|[$\\d]");

  private RegexFunctions() {}

  static void addTo(Functions.Entries list) {
    list.add(
        "regexp_matches",
        call -> call.strict("#1 RLIKE " + call.more(0), SparkSql.text(regex(call, 2).java())));
    list.add(
        "regexp_full_match",
        call ->
            call.strict(
                "#1 RLIKE " + call.more(0),
                SparkSql.text("\\A(?:" + regex(call, 2).java() + ")\\z")));
    list.add("regexp_extract", RegexFunctions::extract);
    list.add("regexp_replace", RegexFunctions::replace);
    list.add(
        "regexp_extract_all",
        call ->
            call.only(call.size() == 2 && !matchesEmpty(regex(call, 3)))
                .strict("regexp_extract_all(#1, #3, 0)", SparkSql.text(regex(call, 3).java())));
    list.add(
        "regexp_split_to_array string_split_regex str_split_regex",
        call ->
            call.only(!matchesEmpty(regex(call, 2)))
                .strict(
                    "split(#1, " + call.more(0) + ", -1)", SparkSql.text(regex(call, 2).java())));
  }

  private static Value extract(Call call) {
    Regex regex =
        regex(call.only(call.type().isText() && (call.size() < 3 || call.typeOf(2).isWhole())), 3);
    int group = call.size() < 3 ? 0 : Integer.parseInt(call.constant(2));
    return group > regex.groups()
        ? call.strict("left(#1, 0)")
        : call.strict(
            "regexp_extract(#1, " + call.more(0) + ", " + group + ")", SparkSql.text(regex.java()));
  }

  private static Value replace(Call call) {
    Regex regex = regex(call, 3);
    boolean all = call.size() > 3 && call.constant(3).contains("g");
    // After a match the engines disagree on whether an empty one may follow at once.
    call.only(!all || !matchesEmpty(regex));
    // Spark replaces every match, so for the first alone the pattern takes in all that precedes it.
    int shift = all ? 0 : 2;
    String pattern = all ? regex.java() : "\\A((?s:.*?))(" + regex.java() + ")";
    String replacement =
        REPLACEMENT
            .matcher(call.constant(2))
            .replaceAll(
                piece -> {
                  String escaped = piece.group(1);
                  if (escaped == null || escaped.equals("\\")) {
                    return Matcher.quoteReplacement(
                        "\\" + (escaped == null ? piece.group() : escaped));
                  }
                  call.only(escaped.matches("\\d") && Integer.parseInt(escaped) <= regex.groups());
                  return "\\$" + (Integer.parseInt(escaped) + shift);
                });
    return call.strict(
        "regexp_replace(#1, " + call.more(0) + ", " + call.more(1) + ")",
        SparkSql.text(pattern),
        SparkSql.text((all ? "" : "$1") + replacement));
  }

  private static boolean matchesEmpty(Regex regex) {
    return Pattern.compile(regex.java()).matcher("").find() && !regex.isAnchored();
  }

  private static Regex regex(Call call, int optionsAt) {
    return Regex.of(call.constant(1), call.size() > optionsAt ? call.constant(optionsAt) : "");
  }
}
