package dev.assay.engine.language;

import dev.assay.engine.plan.DatasetRule;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rules.DatasetRules;
import dev.assay.engine.rules.FieldRules;
import dev.assay.engine.rules.RowRules;
import dev.assay.engine.rules.ServiceLevels;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.yaml.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the rules of a stage, implied and written, each under a name of its own. */
record RuleReader(Settings settings, Context context) {
  // A text, a comment, a name in quotes, or a bare word.
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)'[^']*+'|--[^\\n]*+|/\\*.*?\\*/|[\"`]([^\"`]*+)[\"`]|([\\p{L}\\p{N}_]++)");

  /** The names that may be columns which a rule reads. */
  static Stream<String> namesIn(Rule rule) {
    return rule.field() != null
        ? Stream.of(rule.field())
        : TOKEN
            .matcher(rule.sql() == null ? "" : rule.sql().text())
            .results()
            .flatMap(token -> Stream.of(token.group(1), token.group(2)))
            .filter(Objects::nonNull);
  }

  List<Rule> rowRules(List<Rule> ofFields, List<Rule> ofNode, @Nullable Target target) {
    List<Rule> written = new ArrayList<>(ofFields);
    settings
        .block("quality")
        .blocks("row_rules")
        .forEach(rule -> written.addAll(RowRules.LIST.read(rule, context.problems())));
    written.addAll(ofNode);
    Map<String, Rule> rules = new LinkedHashMap<>();
    for (Rule rule : written) {
      Rule first = rules.putIfAbsent(rule.label().name(), rule);
      // A written rule may spell out, under the same name, what a field implies.
      if (first != null
          && first.field() != null
          && rule.field() == null
          && sqlOf(first).equals(sqlOf(rule))) {
        rules.put(rule.label().name(), rule);
      } else if (first != null) {
        twice(rule.label(), first.label());
      }
    }
    if (target != null && target.isKeyed()) {
      for (Scalar column :
          Stream.concat(target.key().stream(), Stream.ofNullable(target.order())).toList()) {
        Rule present = FieldRules.required(column, column.span());
        if (rules.values().stream()
            .noneMatch(
                rule ->
                    rule.label().stops()
                        && !rule.allowNull()
                        && sqlOf(rule).equalsIgnoreCase(sqlOf(present)))) {
          rules.put("\0" + column.text(), present);
        }
      }
    }
    return List.copyOf(rules.values());
  }

  List<DatasetRule> datasetRules(List<DatasetRule> ofNode) {
    List<DatasetRule> rules = new ArrayList<>();
    settings
        .block("quality")
        .blocks("dataset_rules")
        .forEach(rule -> rules.addAll(DatasetRules.LIST.read(rule, context.problems())));
    rules.addAll(ServiceLevels.of(settings.block("service_levels")));
    rules.addAll(ofNode);
    Map<String, Label> names = new HashMap<>();
    for (DatasetRule rule : rules) {
      Label first = names.putIfAbsent(rule.label().name(), rule.label());
      if (first != null) {
        twice(rule.label(), first);
      }
    }
    return List.copyOf(rules);
  }

  private void twice(Label second, Label first) {
    context.error(
        "Two rules are called \"%s\": this one and the one on line %d. Give one another name."
            .formatted(second.name(), first.span().line()),
        second.span());
  }

  private static String sqlOf(Rule rule) {
    return rule.sql() == null ? "" : rule.sql().text().replace("\"", "");
  }
}
