package dev.assay.engine.expr;

import dev.assay.engine.core.Failure;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Spark's spellings in contracts written for LakeLogic: taken where they mean the same here. */
final class SparkSpellings {
  // Quoted text and comments come first, so that nothing inside them is taken for an operator.
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?is)'[^']*+'|\"[^\"]*+\"|--[^\\n]*+|/\\*.*?\\*/|`[^`\"]*+`|\\b(not\\s+)?(?:rlike|regexp)\\b(?!\\s*\\()");

  private static final Map<String, String> SAME =
      Map.ofEntries(
          Map.entry("regexp_like", "regexp_matches"),
          Map.entry("rlike", "regexp_matches"),
          Map.entry("regexp", "regexp_matches"),
          Map.entry("startswith", "starts_with"),
          Map.entry("endswith", "ends_with"),
          Map.entry("size", "len"),
          Map.entry("get_json_object", "json_extract_string"),
          Map.entry("current_timestamp", "now"));

  private static final Map<String, String> ADVICE =
      Map.ofEntries(
          Map.entry("to_date", "CAST(x AS DATE), or strptime(x, '%d/%m/%Y')::DATE"),
          Map.entry("date_format", "strftime(x, '%Y-%m-%d')"),
          Map.entry("unix_timestamp", "epoch(x)"),
          Map.entry("from_unixtime", "to_timestamp(x)"),
          Map.entry("add_months", "x + to_months(n)"),
          Map.entry("months_between", "date_diff('month', earlier, later)"),
          Map.entry("nvl2", "CASE WHEN x IS NOT NULL THEN a ELSE b END"),
          Map.entry("collect_list", "list(x)"),
          Map.entry("collect_set", "list(DISTINCT x)"),
          Map.entry("explode", "unnest(x), or the explode step"),
          Map.entry("sha2", "sha256(x)"),
          Map.entry("rand", "random()"),
          Map.entry("locate", "strpos(text, part)"),
          Map.entry("percentile_approx", "approx_quantile(x, q)"));

  private SparkSpellings() {}

  /** Replaces what would not parse, letter for letter, so that every offset stays right. */
  static String respell(String sql) {
    return TOKEN
        .matcher(sql)
        .replaceAll(
            token -> Matcher.quoteReplacement(respelt(token.group(), token.group(1) != null)));
  }

  private static String respelt(String token, boolean negated) {
    if (!Character.isLetter(token.charAt(0))) {
      return token.charAt(0) == '`' ? token.replace('`', '"') : token;
    }
    String operator = negated ? " !~" : " ~";
    return operator + " ".repeat(token.length() - operator.length());
  }

  static void translate(Parsed parsed) {
    for (JsonNode node : Trees.all(parsed.root())) {
      String name = Trees.function(node);
      List<JsonNode> arguments = Trees.arguments(node);
      String same = SAME.get(name);
      if (same != null) {
        Trees.rename(node, same);
      } else if (name.equals("nvl") && !arguments.isEmpty()) {
        Trees.replace(node, Trees.operator("OPERATOR_COALESCE", arguments));
      } else if (name.matches("is(not)?null") && arguments.size() == 1) {
        Trees.replace(
            node,
            Trees.operator(
                name.equals("isnull") ? "OPERATOR_IS_NULL" : "OPERATOR_IS_NOT_NULL", arguments));
      } else if (name.equals("datediff") && arguments.size() == 2) {
        throw advice(name, "date_diff('day', earlier, later)", parsed, node);
      } else if (name.equals("<=>")) {
        throw advice(name, "IS NOT DISTINCT FROM", parsed, node);
      } else if (ADVICE.containsKey(name)) {
        throw advice(name, ADVICE.get(name), parsed, node);
      }
    }
  }

  private static Failure advice(String name, String instead, Parsed parsed, JsonNode node) {
    return Failure.contract(
        name + " is Spark's spelling. Write " + instead + ".", parsed.spanOf(node));
  }
}
