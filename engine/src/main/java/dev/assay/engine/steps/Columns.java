package dev.assay.engine.steps;

import dev.assay.engine.core.Failure;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import java.util.List;

/** Keeps or drops columns. */
final class Columns {
  static final StepKind SELECT =
      StepKind.pre(
          "select",
          "Keeps only these columns, in this order.",
          Shape.block(Key.required("columns", Shape.COLUMNS, "The columns to keep."))
              .withShorthand("columns"),
          "{columns: [id, email, amount]}",
          (step, frame) -> keep(frame.columns(step.list("columns")), step, frame));

  static final StepKind DROP =
      StepKind.pre(
          "drop",
          "Removes columns.",
          Shape.block(Key.required("columns", Shape.COLUMNS, "The columns to remove."))
              .withShorthand("columns"),
          "{columns: [note]}",
          (step, frame) ->
              keep(
                  frame.table().without(frame.columns(step.list("columns"))::contains).columns(),
                  step,
                  frame));

  private Columns() {}

  private static void keep(List<Slot> columns, Settings step, Frame frame) {
    if (columns.isEmpty()) {
      throw Failure.contract("This would leave no column.", step.span());
    }
    frame.setColumns(columns);
  }
}
