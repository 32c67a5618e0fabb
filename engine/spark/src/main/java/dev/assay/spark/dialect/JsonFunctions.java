package dev.assay.spark.dialect;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Functions of JSON text. A path must be a constant. */
final class JsonFunctions {
  private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
  private static final String NO_NUMBER = "-?\\b(?i:nan|inf(?:inity)?)\\b";
  private static final Pattern STEP =
      Pattern.compile("\\G(?:\\.\"([^\"'?\\\\]+)\"|\\.([^.\\[\"'?*\\\\]+)|\\[(\\d+)])");

  private JsonFunctions() {}

  static void addTo(Functions.Entries list) {
    list.add("json_valid", call -> call.strict("#2", isValid(call.argument(0).sql())));
    list.add("json_extract_string ->> json_extract_path_text", JsonFunctions::extract);
    list.add("to_json", call -> call.strict("#2", Printing.json(call.argument(0))));
  }

  /** Spark's parser stops after the first value, so another one must be found behind it. */
  static String isValid(String json) {
    return SparkSql.fill(
        "IF(#1 IS NULL, NULL, try_parse_json(#1) IS NOT NULL AND try_variant_get(try_parse_json(concat('[', #1, #2)), '$[1]', 'STRING') <=> #3)",
        standard(json),
        SparkSql.text(",\"\\u0000end\"]"),
        SparkSql.text("\0end"));
  }

  /** DuckDB also takes a comma before a closing bracket, NaN and Infinity. */
  private static String standard(String json) {
    return SparkSql.fill(
        "IF(#1 RLIKE #2, regexp_replace(regexp_replace(#1, #3, '$1$2'), #4, '$1\"$2\"'), #1)",
        json,
        SparkSql.text(",\\s*[\\]}]|" + NO_NUMBER),
        SparkSql.text("(" + STRING + "|[\\[{,]\\s*,)|,\\s*([\\]}])"),
        SparkSql.text("\\G((?:" + STRING + "|(?!" + NO_NUMBER + ")[^\"])*+)(" + NO_NUMBER + ")"));
  }

  private static Value extract(Call call) {
    Value json = call.only(call.size() == 2 && !call.typeOf(1).isNested()).argument(0);
    String path = call.typeOf(1).isWhole() ? "$[" + call.constant(1) + "]" : call.constant(1);
    String text = standard(json.sql());
    String found =
        path.equals("$[*]")
            ? SparkSql.fill(
                "IF(#1 IS NULL, NULL, coalesce(from_json(#1, 'ARRAY<STRING>'), array()))", text)
            : paths(path).stream()
                .map(spelt -> at(text, spelt))
                .collect(joining(", ", "coalesce(", ")"));
    if (json.type().is("JSON")) {
      return call.strict("#3", found);
    }
    String valid = isValid(json.sql());
    return call.strict("IF(#3, #4, NULL)", valid, found).orNullAndFailingIf("(NOT " + valid + ")");
  }

  /** Spark gives the word null for some of JSON's nulls, and spells a large float in Java's way. */
  private static String at(String json, String path) {
    String found = "get_json_object(" + json + ", " + SparkSql.text(path) + ")";
    return SparkSql.fill(
        "CASE WHEN #1 <> 'null' AND NOT #1 RLIKE #4 THEN #1 WHEN schema_of_variant(try_variant_get(try_parse_json(#2), #3)) = 'STRING' THEN #1 ELSE #5 END",
        found,
        json,
        SparkSql.text(path),
        SparkSql.text("^-?\\d\\.\\d+E-?\\d+$"),
        Printing.json(Value.of("try_cast(" + found + " AS DOUBLE)", Type.DOUBLE)));
  }

  /** In a pointer, a number is a key or a position. */
  private static List<String> paths(String path) {
    if (path.startsWith("$")) {
      StringBuilder spelt = new StringBuilder("$");
      Matcher step = STEP.matcher(path.substring(1));
      int end = 0;
      while (step.find()) {
        spelt.append(
            step.group(3) != null
                ? step.group()
                : key(requireNonNullElse(step.group(1), step.group(2)), path));
        end = step.end();
      }
      if (end + 1 < path.length()) {
        throw refused(path);
      }
      return List.of(spelt.toString());
    }
    if (!path.startsWith("/")) {
      return List.of("$" + key(path, path));
    }
    List<String> spellings = List.of("$");
    for (String step : path.substring(1).split("/", -1)) {
      String key = key(step.replace("~1", "/").replace("~0", "~"), path);
      List<String> ways =
          step.matches("0|[1-9]\\d{0,8}") ? List.of(key, "[" + step + "]") : List.of(key);
      spellings =
          spellings.stream().flatMap(start -> ways.stream().map(way -> start + way)).toList();
      if (spellings.size() > 8) {
        throw refused(path);
      }
    }
    return spellings;
  }

  private static String key(String name, String path) {
    if (!name.matches("[^'?*\\s][^'?]*")) {
      throw refused(path);
    }
    return "['" + name + "']";
  }

  private static Untranslatable refused(String path) {
    return new Untranslatable("the JSON path " + path);
  }
}
