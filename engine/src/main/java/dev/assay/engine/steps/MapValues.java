package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.flow.Frame;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.ArrayList;
import java.util.List;

/** Replaces values by a table written in the contract. */
final class MapValues {
  static final StepKind KIND =
      StepKind.pre(
          "map_values",
          "Replaces some values by others.",
          Shape.block(
              Key.required("field", COLUMN, "The column to look at."),
              Key.required("mapping", new Shape.Named(TEXT), "New values by old value."),
              Key.optional(
                  "default", TEXT, "The value for all other rows, which otherwise keep theirs."),
              Key.optional("output", TEXT, "The column for the result, if not the same one.")),
          "{field: plan, mapping: {free: F, basic: B}}",
          MapValues::apply);

  private MapValues() {}

  private static void apply(Settings step, Frame frame) {
    Slot input = frame.column(step.required("field"));
    Term text = Stack.asText(input.term());
    List<Term> inputs = new ArrayList<>(List.of(input.term(), text));
    StringBuilder sql = new StringBuilder("CASE WHEN false THEN NULL");
    step.pairs("mapping")
        .forEach(
            (from, to) -> {
              Term old = frame.expressions().constant(from, input.term().type());
              inputs.add(old);
              sql.append(
                  " WHEN %s IS NOT DISTINCT FROM %s THEN %s"
                      .formatted(input.term(), old, to.isNull() ? "NULL" : Sql.text(to.text())));
            });
    sql.append(" ELSE ")
        .append(step.scalar("default").map(value -> Sql.text(value.text())).orElse(text.id()))
        .append(" END");
    frame.put(Texts.output(step, input, Term.of(Sql.TEXT, sql.toString(), inputs)));
  }
}
