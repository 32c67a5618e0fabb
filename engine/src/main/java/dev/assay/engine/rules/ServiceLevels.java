package dev.assay.engine.rules;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.COUNT;
import static dev.assay.engine.shape.Shape.Value.DURATION;

import dev.assay.engine.core.Severity;
import dev.assay.engine.plan.Bounds;
import dev.assay.engine.plan.DatasetRule;
import dev.assay.engine.plan.DatasetRule.Subject;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Scalar;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Service levels are dataset rules that report, and never stop a run. */
public final class ServiceLevels {
  private static final Key DESCRIPTION = Key.note("description", "What is promised.");
  private static final Map<String, Subject> COUNTS =
      Map.of(
          "counts_source",
          Subject.SOURCE_COUNT,
          "counts_total",
          Subject.TOTAL_COUNT,
          "counts_quarantined",
          Subject.QUARANTINED_COUNT,
          "counts_bad",
          Subject.QUARANTINED_COUNT);

  public static final Shape.Block SHAPE =
      Shape.block(
          Key.optional(
              "freshness",
              Shape.block(
                      Key.required(
                          "threshold",
                          DURATION,
                          "How old the newest row may be; a bare number counts hours."),
                      Key.optional(
                          "field",
                          COLUMN,
                          "The column that dates a row; without it, the source's files are dated."),
                      DESCRIPTION)
                  .withShorthand("threshold"),
              "How recent the data must be. Its value is the age in hours."),
          Key.optional(
              "row_count",
              Shape.block(
                  Key.optional("min_rows", COUNT, "The fewest rows of a run."),
                  Key.optional("max_rows", COUNT, "The most rows of a run."),
                  Key.optional(
                          "check_field",
                          Shape.choice(
                              "counts_good",
                              "counts_source",
                              "counts_total",
                              "counts_quarantined",
                              "counts_bad"),
                          "The count to judge.")
                      .orElse("counts_good"),
                  Key.note("skip_reprocess_days", "For monitoring tools."),
                  DESCRIPTION),
              "How many rows a run must have."),
          Key.note("availability", "For monitoring tools."));

  private ServiceLevels() {}

  public static List<DatasetRule> of(Settings levels) {
    List<DatasetRule> rules = new ArrayList<>();
    if (levels.has("freshness") && levels.isValid()) {
      rules.add(freshness(levels.block("freshness")));
    }
    Settings count = levels.block("row_count");
    Bounds bounds =
        Bounds.NONE.and(">=", count.number("min_rows")).and("<=", count.number("max_rows"));
    if (!bounds.isEmpty() && levels.isValid()) {
      rules.add(
          new DatasetRule(
              label("row_count", count),
              COUNTS.getOrDefault(count.word("check_field"), Subject.GOOD_ROWS),
              SqlText.at(count.span()).sql("count(*)"),
              bounds));
    }
    return rules;
  }

  private static DatasetRule freshness(Settings level) {

    SqlText sql = SqlText.at(level.span());
    return new DatasetRule(
        label("freshness", level),
        level.has("field") ? Subject.GOOD_ROWS : Subject.HOURS_SINCE_SOURCE_CHANGED,
        level.scalar("field").map(field -> ageInHours(sql, field)).orElse(sql),
        atMost(level, "threshold"));
  }

  static SqlText ageInHours(SqlText sql, Scalar column) {
    return sql.sql("round((epoch(now()) - max(epoch(").name(column).sql("))) / 3600, 4)");
  }

  /** A duration, as a bound on hours. */
  static Bounds atMost(Settings written, String key) {
    double hours =
        (double) written.duration(key).orElseThrow(() -> written.missing(key)).toSeconds() / 3600;
    return Bounds.NONE.and("<=", Optional.of(BigDecimal.valueOf(hours).stripTrailingZeros()));
  }

  private static Label label(String name, Settings level) {
    return new Label(name, "service_level", Severity.WARNING, level.span());
  }
}
