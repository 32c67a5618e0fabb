package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.NUMBER;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.core.Failure;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.sql.Sql;
import java.util.Map;
import java.util.TreeMap;

/** Labels numbers by band. */
final class Bucket {
  private static final Map<String, String> OPERATORS =
      new TreeMap<>(Map.of("eq", "=", "gt", ">", "gte", ">=", "lt", "<", "lte", "<="));

  private static final Shape.Block BIN =
      Shape.block(
          Key.required("label", TEXT, "What rows in this band get."),
          Key.optional("lt", NUMBER, "Less than this."),
          Key.optional("lte", NUMBER, "At most this."),
          Key.optional("gt", NUMBER, "More than this."),
          Key.optional("gte", NUMBER, "At least this."),
          Key.optional("eq", TEXT, "Exactly this."));

  static final StepKind KIND =
      StepKind.post(
          "bucket",
          "Labels each row with the first band that its value falls in.",
          Shape.block(
              Key.required("field", TEXT, "The column for the label."),
              Key.required("source", COLUMN, "The column to look at."),
              Key.required("bins", new Shape.Many(BIN), "The bands, in order."),
              Key.optional("default", TEXT, "The label for rows in no band.")),
          "{field: size, source: amount, bins: [{lt: 50, label: small}], default: large}",
          Bucket::apply);

  private Bucket() {}

  private static void apply(Settings step, Frame frame) {
    SqlText sql = SqlText.at(step.span()).sql("CASE WHEN false THEN NULL");
    for (Settings bin : step.blocks("bins")) {
      if (OPERATORS.keySet().stream().noneMatch(bin::has)) {
        throw Failure.contract("A band needs one of lt, lte, gt, gte and eq.", bin.span());
      }
      sql = sql.sql(" WHEN true");
      for (Map.Entry<String, String> bound : OPERATORS.entrySet()) {
        if (bin.has(bound.getKey())) {
          sql = sql.sql(" AND ").name(step.required("source")).sql(" " + bound.getValue() + " ");
          sql =
              bound.getKey().equals("eq")
                  ? sql.literal(bin.required("eq"))
                  : sql.sql(bin.number(bound.getKey()).orElseThrow().toPlainString());
        }
      }
      sql = sql.sql(" THEN ").literal(bin.required("label"));
    }
    String otherwise = step.scalar("default").map(label -> Sql.text(label.text())).orElse("NULL");
    Derive.derive(frame, step.text("field"), sql.sql(" ELSE " + otherwise + " END"));
  }
}
