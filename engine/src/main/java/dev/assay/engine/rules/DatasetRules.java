package dev.assay.engine.rules;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.NUMBER;
import static dev.assay.engine.shape.Shape.Value.SQL;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.plan.Bounds;
import dev.assay.engine.plan.DatasetRule;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Scalar;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The rules that judge the good rows as a whole. */
public final class DatasetRules {
  private static final Key MIN = Key.optional("min", NUMBER, "The least value that passes.");
  private static final Key MAX = Key.optional("max", NUMBER, "The greatest value that passes.");

  private static final List<RuleKind<DatasetRule>> KINDS =
      List.of(
          kind(
              "unique",
              "No two rows may share a key. Its value is the number of rows too many; empty keys do not count.",
              settings(
                      Key.required("field", Shape.COLUMNS, "The columns that make the key.")
                          .alias("fields", "column", "columns"))
                  .withShorthand("field"),
              "id",
              DatasetRules::unique),
          kind(
              "null_ratio",
              "Bounds the share of empty values in a column, from 0 to 1.",
              settings(
                  Key.required("field", COLUMN, "The column to look at.").alias("column"),
                  MIN,
                  MAX),
              "{field: email, max: 0.5}",
              rule -> {
                Scalar column = rule.own().required("field");
                SqlText sql =
                    rule.sql().sql("coalesce(avg((").name(column).sql(" IS NULL)::INTEGER), 0)");
                return measure(
                    rule.label(column.text() + "_null_ratio", Label.COMPLETENESS),
                    sql,
                    inclusive(rule.own()));
              }),
          kind(
              "row_count_between",
              "Bounds the number of good rows.",
              settings(MIN, MAX),
              "{min: 1, max: 1000000}",
              rule ->
                  measure(
                      rule.label("row_count_between", Label.COMPLETENESS),
                      rule.sql().sql("count(*)"),
                      inclusive(rule.own()))));

  public static final RuleList<DatasetRule> LIST =
      RuleList.of(
          settings(
                  Key.optional(
                      "sql",
                      SQL,
                      "A query or an aggregate that gives one value: true to pass, or a number within the bounds."),
                  Key.note("phase", "Dataset rules always run last."))
              .and(Written.BOUNDS),
          KINDS,
          rule ->
              measure(
                  rule.label(RuleList.nameless(rule.entry()), Label.CORRECTNESS),
                  SqlText.of(rule.entry().required("sql")),
                  rule.bounds()),
          label -> new DatasetRule(label, DatasetRule.Subject.GOOD_ROWS, null, Bounds.NONE));

  private DatasetRules() {}

  private static Shape.Block settings(Key... own) {
    return Shape.block(own).and(Written.LABELS);
  }

  private static RuleKind<DatasetRule> kind(
      String name,
      String help,
      Shape.Block block,
      String example,
      Function<Written, DatasetRule> spell) {
    return new RuleKind<>(Key.optional(name, block, help), example, spell.andThen(List::of));
  }

  private static DatasetRule measure(Label label, SqlText sql, Bounds bounds) {
    return new DatasetRule(label, DatasetRule.Subject.GOOD_ROWS, sql, bounds);
  }

  private static DatasetRule unique(Written rule) {
    List<Scalar> key = rule.own().list("field");
    if (key.isEmpty()) {
      throw rule.own().missing("field");
    }
    SqlText sql =
        rule.sql()
            .sql("SELECT coalesce(sum(n - 1), 0) FROM (SELECT count(*) AS n FROM source WHERE ")
            .each(key, " AND ", RowRules::present)
            .sql(" GROUP BY ")
            .each(key, ", ", SqlText::name)
            .sql(")");
    String name = key.stream().map(Scalar::text).collect(joining("_", "", "_unique"));
    return new DatasetRule(
        rule.label(name, "uniqueness"),
        DatasetRule.Subject.REPEATS,
        sql,
        Bounds.NONE.and("<=", Optional.of(BigDecimal.ZERO)));
  }

  static Bounds inclusive(Settings rule) {
    Bounds bounds = Bounds.NONE.and(">=", rule.number("min")).and("<=", rule.number("max"));
    if (bounds.isEmpty()) {
      throw Failure.contract("This rule needs min or max.", rule.span());
    }
    return bounds;
  }
}
