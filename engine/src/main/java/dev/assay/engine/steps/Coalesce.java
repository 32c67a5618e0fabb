package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.TEXT;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.flow.Frame;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.sql.Term;
import dev.assay.engine.yaml.Scalar;
import java.util.ArrayList;
import java.util.List;

/** Takes the first value that is there. */
final class Coalesce {
  static final StepKind KIND =
      StepKind.pre(
          "coalesce",
          "Fills a column from the first of several that has a value.",
          Shape.block(
              Key.required("field", TEXT, "The column to fill."),
              Key.optional(
                  "sources",
                  Shape.COLUMNS,
                  "The columns to try, in order; by default the field itself."),
              Key.optional("default", TEXT, "The value for rows in which all of them are empty."),
              Key.optional("output", TEXT, "The column for the result, if not the field.")),
          "{field: note, default: none}",
          Coalesce::apply);

  private Coalesce() {}

  private static void apply(Settings step, Frame frame) {
    List<Scalar> names = step.list("sources");
    List<Slot> sources = frame.columns(names.isEmpty() ? List.of(step.required("field")) : names);
    boolean oneType = sources.stream().map(slot -> slot.term().type()).distinct().count() == 1;
    // Text holds any of them unchanged.
    List<Term> values =
        new ArrayList<>(
            sources.stream()
                .map(slot -> oneType ? slot.term() : Stack.asText(slot.term()))
                .toList());
    String type = values.getFirst().type();
    step.scalar("default")
        .ifPresent(value -> values.add(frame.expressions().constant(value, type)));
    String sql = values.stream().map(Term::id).collect(joining(", ", "coalesce(", ")"));
    String name = requireNonNullElse(step.optional("output"), step.text("field"));
    frame.put(Slot.copied(name, frame.expressions().term(sql, values, step.span()), sources));
  }
}
