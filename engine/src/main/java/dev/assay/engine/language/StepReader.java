package dev.assay.engine.language;

import dev.assay.engine.plan.Phase;
import dev.assay.engine.plan.Step;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.steps.StepKind;
import dev.assay.engine.steps.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads {@code transformations} and {@code extraction}. */
final class StepReader {
  static final Shape.Block ENTRY =
      Shape.block()
          .and(Steps.ALL.stream().map(StepKind::key).toList())
          .and(
              List.of(
                  Key.optional(
                      "phase",
                      Shape.choice("pre", "post"),
                      "Before the types and rules, or after them on the good rows."),
                  Key.note("name", "What to call the step."),
                  Key.note("description", "What the step is for.")));

  private StepReader() {}

  static List<Step> steps(Settings stage, Context context) {
    List<Step> steps = new ArrayList<>();
    stage.blocks("transformations").forEach(entry -> steps.add(step(entry, context)));
    if (stage.has("extraction")) {
      Settings extraction = stage.block("extraction");
      steps.add(
          new Step(
              "extraction",
              Phase.PRE,
              extraction,
              extraction.span(),
              extraction.isValid(),
              Map.of()));
    }
    ScriptReader.step(stage, context).ifPresent(steps::add);
    return List.copyOf(steps);
  }

  private static Step step(Settings entry, Context context) {
    List<StepKind> kinds = Steps.ALL.stream().filter(kind -> entry.has(kind.key().name())).toList();
    if (kinds.size() != 1) {
      if (entry.isValid()) {
        String advice =
            kinds.isEmpty()
                ? "This step does nothing yet. Give it a kind and its settings, as in trim: {fields: [name]}."
                : "Write each step as an item of its own, with a dash.";
        context.error(advice, entry.span());
      }
      return new Step("step", Phase.PRE, entry, entry.span(), false, Map.of());
    }
    StepKind kind = kinds.getFirst();
    Settings own = entry.block(kind.key().name());
    Phase phase = entry.scalar("phase").map(word -> Phase.of(word.text())).orElse(kind.phase());
    return new Step(
        kind.key().name(), phase, own, entry.span(), entry.isValid(), Steps.renames(kind, own));
  }
}
