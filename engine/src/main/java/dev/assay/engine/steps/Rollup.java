package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.SQL;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.core.Failure;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.yaml.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Groups rows, and can list which rows went into each group. */
final class Rollup {
  static final StepKind KIND =
      StepKind.post(
          "rollup",
          "Makes one row for each group.",
          Shape.block(
              Key.optional("group_by", Shape.COLUMNS, "The columns that make a group."),
              Key.optional(
                  "aggregations",
                  new Shape.Named(SQL),
                  "SQL aggregates, by the name of their column."),
              Key.optional(
                  "keys",
                  Shape.COLUMNS,
                  "Columns that identify a row, to be listed for each group."),
              Key.optional("key_expr", SQL, "An expression to list in place of keys."),
              Key.optional("rollup_keys_column", TEXT, "The column for that list.")
                  .orElse("_lakelogic_rollup_keys"),
              Key.optional("rollup_keys_count_column", TEXT, "The column for its length.")
                  .orElse("_lakelogic_rollup_keys_count"),
              Key.optional(
                      "upstream_run_id_column",
                      TEXT,
                      "A column of run ids, listed for each group where it exists.")
                  .orElse("_upstream_lakelogic_run_id"),
              Key.optional("upstream_run_ids_column", TEXT, "The column for that list.")
                  .orElse("_upstream_lakelogic_run_ids"),
              Key.flag("distinct", true, "Whether the lists hold each value once.")),
          "{group_by: [plan], aggregations: {orders: count(*), revenue: sum(amount)}}",
          Rollup::apply);

  private Rollup() {}

  private static void apply(Settings step, Frame frame) {
    List<Scalar> groups = step.list("group_by");
    List<UnaryOperator<SqlText>> items = new ArrayList<>();
    groups.forEach(group -> items.add(sql -> sql.name(group)));
    step.filledPairs("aggregations")
        .forEach(
            (name, aggregate) -> items.add(sql -> sql.bracketed(aggregate).sql(" AS ").name(name)));
    String distinct = step.flag("distinct") ? "DISTINCT " : "";
    if (step.has("key_expr") || !step.list("keys").isEmpty()) {
      items.add(
          sql ->
              key(step, sql.sql("list_sort(list(" + distinct))
                  .sql(")) AS " + Sql.name(step.text("rollup_keys_column"))));
      items.add(
          sql ->
              key(step, sql.sql("count(" + distinct))
                  .sql(") AS " + Sql.name(step.text("rollup_keys_count_column"))));
    }
    frame
        .table()
        .find(step.text("upstream_run_id_column"))
        .map(
            runs ->
                "list_sort(list(%s%s)) AS %s"
                    .formatted(
                        distinct,
                        Sql.name(runs.name()),
                        Sql.name(step.text("upstream_run_ids_column"))))
        .ifPresent(item -> items.add(sql -> sql.sql(item)));
    if (items.isEmpty()) {
      throw Failure.contract("A rollup needs group_by or aggregations.", step.span());
    }
    SqlText sql =
        SqlText.at(step.span())
            .sql("SELECT ")
            .each(items, ", ", (text, item) -> item.apply(text))
            .sql(" FROM source");
    SqlStep.run(
        frame, groups.isEmpty() ? sql : sql.sql(" GROUP BY ").each(groups, ", ", SqlText::name));
  }

  private static SqlText key(Settings step, SqlText sql) {
    List<Scalar> keys = step.list("keys");
    if (step.has("key_expr")) {
      return sql.bracketed(step.required("key_expr"));
    }
    return keys.size() == 1
        ? sql.name(keys.getFirst())
        : sql.sql("concat_ws('||', ").each(keys, ", ", SqlText::name).sql(")");
  }
}
