package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.SQL;
import static java.util.stream.Collectors.toSet;

import dev.assay.engine.expr.Formula;
import dev.assay.engine.expr.Use;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.flow.Movement;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.types.Reading;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Removes rows on purpose, and never one that it could not judge. */
final class Filter {
  static final StepKind KIND =
      StepKind.pre(
          "filter",
          "Keeps the rows for which a condition is true. A row that it cannot judge, because a value is unreadable, is quarantined.",
          Shape.block(Key.required("sql", SQL, "The condition.")).withShorthand("sql"),
          "{sql: amount > 0}",
          Filter::apply);

  private Filter() {}

  private static void apply(Settings step, Frame frame) {
    Formula condition =
        frame.expressions().condition(SqlText.of(step.required("sql")), frame.table());
    if (condition.together()) {
      frame.takeRowsTogether();
    }
    frame.requireReadableLinks(condition.decisive(), frame.span());
    Rows unwanted = condition.where(condition.value() + " IS NOT TRUE");
    // A definite "no" stands even beside an unreadable value, unless a null could have led to it.
    Rows doubtful =
        condition.hidesNulls() ? unwanted : condition.where(condition.value() + " IS NULL");
    for (Use use : condition.uses()) {
      Reading reading = use.reading();
      if (reading != null && use.own()) {
        use.unreadable().ifPresent(text -> frame.expectType(use.slot(), reading, text, doubtful));
      }
    }
    frame.expect(
        new Check(
            Label.error("filter_error", Label.CORRECTNESS, frame.span()),
            step.text("sql").strip(),
            frame.table(),
            doubtful.and(condition.where(condition.raises())),
            condition.reads(),
            null));
    Set<String> read =
        condition.reads().stream().flatMap(slot -> slot.feeds().stream()).collect(toSet());
    Rows spoilt =
        frame.doomedBy(
            check ->
                check.label().span().equals(frame.span())
                    || check.reads().stream()
                        .anyMatch(slot -> !Collections.disjoint(slot.feeds(), read)));
    frame.remove(Movement.Effect.FILTERED, unwanted.minus(doubtful.and(spoilt)), List.of());
  }
}
