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
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Steps that work on a column's text. */
final class Texts {
  private static final String LIST = "VARCHAR[]";
  private static final Key FIELDS =
      Key.required(
              "fields", Shape.COLUMNS, "The columns to change. In a list, each text is changed.")
          .alias("columns", "field");
  // DuckDB's trim leaves tabs and line ends unless they are listed.
  private static final String SPACES = Sql.text(" \t\r\n\u00a0");

  static final StepKind TRIM =
      StepKind.pre(
          "trim",
          "Removes spaces, tabs and line ends around text.",
          Shape.block(
                  FIELDS,
                  Key.optional("side", Shape.choice("both", "left", "right"), "Where to trim.")
                      .orElse("both"))
              .withShorthand("fields"),
          "{fields: [email]}",
          (step, frame) -> {
            String function =
                Map.of("left", "ltrim", "right", "rtrim").getOrDefault(step.word("side"), "trim");
            change(step, frame, text -> function + "(" + text + ", " + SPACES + ")");
          });

  static final StepKind LOWER = letterCase("lower");
  static final StepKind UPPER = letterCase("upper");

  static final StepKind SPLIT =
      StepKind.pre(
          "split",
          "Cuts text into a list.",
          Shape.block(
              Key.required("field", COLUMN, "The column to cut."),
              Key.optional("delimiter", TEXT, "What stands between the parts.").orElse(","),
              Key.optional("output", TEXT, "The column for the list, if not the same one.")),
          "{field: tags, delimiter: ';', output: tag_list}",
          Texts::split);

  private Texts() {}

  /** The column that a step with {@code field} and {@code output} writes. */
  static Slot output(Settings step, Slot input, Term value) {
    String name = step.optional("output");
    return name == null || input.isCalled(name)
        ? input.holding(value)
        : Slot.copied(name, value, List.of(input));
  }

  private static StepKind letterCase(String name) {
    return StepKind.pre(
        name,
        "Puts text in " + name + " case.",
        Shape.block(FIELDS).withShorthand("fields"),
        "{fields: [email]}",
        (step, frame) -> change(step, frame, text -> name + "(" + text + ")"));
  }

  // A column that has its type has no spaces or letters left to change.
  private static void change(Settings step, Frame frame, UnaryOperator<String> sql) {
    for (Slot slot : frame.columns(step.list("fields"))) {
      Term value = slot.term();
      if (value.isText()) {
        frame.put(slot.holding(Term.of(Sql.TEXT, sql.apply(value.id()), value)));
      } else if (value.type().equals(LIST)) {
        String each = "list_transform(" + value + ", lambda part: " + sql.apply("part") + ")";
        frame.put(slot.holding(Term.of(LIST, each, value)));
      }
    }
  }

  private static void split(Settings step, Frame frame) {
    Slot input = frame.column(step.required("field"));
    Term text = Stack.asText(input.term());
    frame.put(
        output(
            step,
            input,
            Term.of(
                LIST,
                "string_split(" + text + ", " + Sql.text(step.text("delimiter")) + ")",
                text)));
  }
}
