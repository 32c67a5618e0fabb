package dev.assay.engine.rules;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.LINK;
import static dev.assay.engine.shape.Shape.Value.SQL;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.core.Failure;
import dev.assay.engine.plan.Bounds;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Scalar;
import dev.assay.engine.yaml.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The rules that judge each row. */
public final class RowRules {
  private static final Key FIELD =
      Key.required("field", COLUMN, "The column to check.").alias("column");

  private static final List<RuleKind<Rule>> KINDS =
      List.of(
          new RuleKind<>(
              Key.optional(
                  "not_null",
                  new Shape.Many(
                      settings(
                              Key.required("field", Shape.COLUMNS, "The columns to check.")
                                  .alias("fields", "column", "columns"))
                          .withShorthand("field")),
                  "The column must have a value."),
              "email",
              RowRules::notNull),
          kind(
              "accepted_values",
              "The value must be one of a list.",
              settings(FIELD, Key.required("values", Shape.TEXTS, "The values that pass.")),
              "{field: plan, values: [free, basic]}",
              rule ->
                  rule.about(
                      field(rule),
                      "_accepted_values",
                      Label.CORRECTNESS,
                      oneOf(rule.sql(), field(rule), rule.own(), "values"))),
          kind(
              "regex_match",
              "The text must match a regular expression, anywhere in it unless ^ and $ anchor it.",
              settings(
                  FIELD, Key.required("pattern", TEXT, "The expression, best in single quotes.")),
              "{field: email, pattern: '^[^@ ]+@[^@ ]+$'}",
              rule ->
                  rule.about(
                      field(rule),
                      "_regex_match",
                      Label.CORRECTNESS,
                      matches(field(rule), rule.own()))),
          kind(
              "range",
              "The value must lie within bounds.",
              settings(
                  FIELD,
                  Key.optional("min", TEXT, "The least number or date."),
                  Key.optional("max", TEXT, "The greatest number or date."),
                  Key.flag("inclusive", true, "Whether the bounds themselves pass.")),
              "{field: amount, min: 0, max: 1000}",
              rule ->
                  rule.about(
                      field(rule),
                      "_range",
                      Label.CORRECTNESS,
                      within(rule.sql(), field(rule), rule.own(), rule.own().flag("inclusive")))),
          kind(
              "referential_integrity",
              "The value must be a key of a link.",
              settings(
                  FIELD,
                  Key.required("reference", LINK, "The link to look in."),
                  Key.required("key", TEXT, "The link's column.")),
              "{field: plan, reference: plans, key: code}",
              rule ->
                  rule.about(
                      field(rule),
                      "_referential_integrity",
                      Label.CONSISTENCY,
                      keyOf(
                          rule.sql(),
                          field(rule),
                          rule.own().required("reference"),
                          rule.own().required("key")))),
          LifecycleWindow.KIND);

  public static final RuleList<Rule> LIST =
      RuleList.of(
          settings(
                  Key.optional(
                      "sql",
                      SQL,
                      "A condition that each row must meet. A row fails unless it is true."))
              .and(Written.BOUNDS),
          KINDS,
          RowRules::sql,
          label -> new Rule(label, null, null, false, null));

  private RowRules() {}

  static Shape.Block settings(Key... own) {
    return Shape.block(own).and(Written.LABELS).and(Written.ROW_OPTIONS);
  }

  static RuleKind<Rule> kind(
      String name,
      String help,
      Shape.Block block,
      String example,
      Function<Written, List<Rule>> spell) {
    return new RuleKind<>(Key.optional(name, block, help), example, spell);
  }

  static SqlText present(SqlText sql, Scalar column) {
    return sql.name(column).sql(" IS NOT NULL");
  }

  static SqlText matches(Scalar column, Settings settings) {
    return SqlText.at(settings.spanOf("pattern"))
        .sql("regexp_matches(")
        .name(column)
        .sql(", ")
        .literal(settings.required("pattern"))
        .sql(")");
  }

  static SqlText oneOf(SqlText sql, Scalar column, Settings settings, String key) {
    List<Scalar> values = settings.list(key);
    if (values.isEmpty()) {
      throw Failure.contract("List at least one value.", settings.spanOf(key));
    }
    boolean listsNull =
        settings.value(key).orElse(null) instanceof Sequence list
            && list.items().stream().anyMatch(Node::isNull);
    SqlText among = sql.name(column).sql(" IN (").each(values, ", ", SqlText::literal).sql(")");
    return listsNull ? among.sql(" OR ").name(column).sql(" IS NULL") : among;
  }

  static SqlText within(SqlText sql, Scalar column, Settings settings, boolean inclusive) {
    List<String> bounds = Stream.of("min", "max").filter(settings::has).toList();
    if (bounds.isEmpty()) {
      throw Failure.contract("A range needs min or max.", settings.span());
    }
    return sql.each(
        bounds,
        " AND ",
        (text, bound) -> {
          SqlText compared =
              text.name(column).sql((bound.equals("min") ? " >" : " <") + (inclusive ? "= " : " "));
          return settings
              .number(bound)
              .map(number -> compared.sql(number.toPlainString()))
              .orElseGet(() -> compared.literal(settings.required(bound)));
        });
  }

  static SqlText keyOf(SqlText sql, Scalar column, Scalar link, Scalar key) {
    // With its link's name, a misspelt key cannot be taken for a column of the row itself.
    return sql.name(column)
        .sql(" IN (SELECT ")
        .qualified(link, key)
        .sql(" FROM ")
        .name(link)
        .sql(" WHERE ")
        .qualified(link, key)
        .sql(" IS NOT NULL)");
  }

  private static Scalar field(Written rule) {
    return rule.own().required("field");
  }

  private static List<Rule> notNull(Written rule) {
    List<Scalar> columns = rule.own().list("field");
    boolean several =
        columns.size() > 1
            || (rule.entry().blocks("not_null").size() > 1 && !rule.own().has("name"));
    List<Rule> rules = new ArrayList<>();
    for (Scalar column : columns) {
      String generated = column.text() + "_not_null";
      Label label = rule.label(generated, Label.COMPLETENESS);
      String name =
          several && !label.name().equals(generated)
              ? label.name() + "_" + column.text()
              : label.name();
      rules.add(
          rule.rule(
              new Label(name, label.category(), label.severity(), label.span()),
              present(rule.sql(), column)));
    }
    return rules;
  }

  private static Rule sql(Written rule) {
    Scalar written = rule.entry().required("sql");
    Bounds bounds = rule.bounds();
    SqlText sql =
        bounds.isEmpty()
            ? SqlText.of(written)
            : SqlText.at(written.span())
                .each(
                    bounds.all(),
                    " AND ",
                    (text, bound) -> text.bracketed(written).sql(" " + bound));
    return rule.rule(rule.label(RuleList.nameless(rule.entry()), Label.CORRECTNESS), sql);
  }
}
