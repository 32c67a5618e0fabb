package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.TEXT;
import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Failure;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives columns other names, all at once, so that two can swap. */
final class Rename {
  static final StepKind KIND =
      StepKind.pre(
          "rename",
          "Gives columns new names.",
          Shape.block(
              Key.optional("from", COLUMN, "The column's name so far."),
              Key.optional("to", TEXT, "Its new name."),
              Key.optional(
                  "mappings",
                  new Shape.Named(TEXT),
                  "New names by old name, for several columns.")),
          "{from: plan, to: tier}",
          Rename::apply);

  private Rename() {}

  static Map<Scalar, Scalar> pairs(Settings step) {
    Map<Scalar, Scalar> pairs = step.pairs("mappings");
    step.scalar("from").ifPresent(from -> step.scalar("to").ifPresent(to -> pairs.put(from, to)));
    return pairs;
  }

  private static void apply(Settings step, Frame frame) {
    Map<Scalar, Scalar> pairs = pairs(step);
    if (pairs.isEmpty() || step.has("from") != step.has("to")) {
      throw Failure.contract("A rename needs from and to, or mappings.", step.span());
    }
    Table table = frame.table();
    Map<String, Scalar> names = new HashMap<>();
    pairs.forEach(
        (from, to) -> {
          if (to.isNull()) {
            throw Failure.contract("The new name of " + from.text() + " is missing.", from.span());
          }
          // Newer files often come with the new name already.
          if (table.find(from.text()).isPresent() || table.find(to.text()).isEmpty()) {
            names.put(table.column(from).name(), to);
          }
        });
    List<Slot> renamed =
        table.columns().stream()
            .map(
                slot ->
                    names.containsKey(slot.name())
                        ? slot.named(requireNonNull(names.get(slot.name())).text())
                        : slot)
            .toList();
    for (Scalar name : names.values()) {
      if (renamed.stream().filter(slot -> slot.isCalled(name.text())).count() > 1) {
        throw Failure.contract(
            "There is a column \"%s\" already. Drop it first, or join the two with coalesce."
                .formatted(name.text()),
            name.span());
      }
    }
    frame.setColumns(renamed);
  }
}
