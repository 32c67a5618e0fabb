package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.SQL;

import dev.assay.engine.expr.Statement;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Shape;

/** Replaces the rows by those of a query. */
final class SqlStep {
  static final StepKind KIND =
      StepKind.post(
          "sql",
          "Replaces the rows by the result of a SELECT over source and the links.",
          Shape.block(Key.required("query", SQL, "The SELECT.")).withShorthand("query"),
          "SELECT plan, sum(amount) AS revenue FROM source GROUP BY plan",
          (step, frame) -> run(frame, SqlText.of(step.required("query"))));

  private SqlStep() {}

  static void run(Frame frame, SqlText sql) {
    Statement statement = frame.expressions().query(sql, frame.table());
    frame.expectReadable(statement.uses());
    if (!statement.isRowByRow()) {
      frame.takeRowsTogether();
    }
    // Bound again, now that the rows which it could not read are out.
    frame.reshape(rows -> rows.result(frame.expressions().query(sql, rows.table())));
  }
}
