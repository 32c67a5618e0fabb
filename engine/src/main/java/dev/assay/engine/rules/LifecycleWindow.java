package dev.assay.engine.rules;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.DURATION;
import static dev.assay.engine.shape.Shape.Value.LINK;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.core.Failure;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.yaml.Scalar;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;

/** An event must be recent, or fall within the lifetime that a link gives its key. */
final class LifecycleWindow {
  static final RuleKind<Rule> KIND =
      RowRules.kind(
          "lifecycle_window",
          "The event must fall within its key's lifetime in a link or, with window, be recent.",
          RowRules.settings(
              Key.required("field", COLUMN, "The key column; with window, the date to check.")
                  .alias("event_key"),
              Key.optional("window", DURATION, "How far before today the date may lie."),
              Key.optional("event_ts", COLUMN, "The event's date or time.")
                  .alias("timestamp_field"),
              Key.optional("reference", LINK, "The link that holds the lifetimes.")
                  .alias("dim_table"),
              Key.optional("reference_key", TEXT, "The link's key column.").alias("dim_key"),
              Key.optional("start_field", TEXT, "The link's column for the start.")
                  .orElse("start_date"),
              Key.optional("end_field", TEXT, "The link's column for the end.").orElse("end_date"),
              Key.optional("end_default", TEXT, "The end where the link has none.")
                  .orElse("9999-12-31")),
          "{field: plan, event_ts: day, reference: plans, reference_key: code}",
          LifecycleWindow::spell);

  private LifecycleWindow() {}

  private static List<Rule> spell(Written rule) {
    Settings own = rule.own();
    Scalar field = own.required("field");
    if (own.has("window") && own.has("reference")) {
      throw Failure.contract("Write window or reference, not both.", own.span());
    }
    return rule.about(
        field,
        "_lifecycle_window",
        Label.CONSISTENCY,
        own.has("window") ? recent(rule, field) : alive(rule, field));
  }

  private static SqlText recent(Written rule, Scalar field) {
    long seconds = rule.own().duration("window").orElseThrow().toSeconds();
    String from = seconds % Duration.ofDays(1).toSeconds() == 0 ? "current_date" : "now()";
    return rule.sql().name(field).sql(" >= " + from + " - to_seconds(" + seconds + ")");
  }

  private static SqlText alive(Written rule, Scalar key) {
    Settings own = rule.own();
    Scalar link = own.required("reference");
    // Adding no time makes a timestamp of a date, and of text.
    UnaryOperator<SqlText> event =
        sql -> sql.sql("source.").name(own.required("event_ts")).sql(" + to_days(0)");
    SqlText sql =
        rule.sql()
            .sql("EXISTS (SELECT 1 FROM ")
            .name(link)
            .sql(" WHERE ")
            .qualified(link, own.required("reference_key"));
    sql = sql.sql(" = source.").name(key).sql(" AND ");
    sql = column(event.apply(sql).sql(" >= "), own, link, "start_field").sql(" AND ");
    sql =
        column(event.apply(sql).sql(" <= CASE WHEN "), own, link, "end_field")
            .sql(" IS NULL THEN TIMESTAMP " + Sql.text(own.text("end_default")));
    return column(sql.sql(" ELSE "), own, link, "end_field").sql(" END)");
  }

  private static SqlText column(SqlText sql, Settings own, Scalar link, String key) {
    return own.scalar(key)
        .map(name -> sql.qualified(link, name))
        .orElseGet(() -> sql.name(link).sql("." + Sql.name(own.text(key))));
  }
}
