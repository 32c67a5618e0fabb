package dev.assay.engine.steps;

import dev.assay.engine.flow.Frame;
import dev.assay.engine.plan.Phase;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import java.util.function.BiConsumer;

/**
 * A kind of transformation.
 *
 * @param phase where it runs unless the contract says otherwise
 * @param example its settings, for the reference and the editor
 * @param action throws a {@link Failure} where the step does not fit the rows
 */
public record StepKind(Key key, Phase phase, String example, BiConsumer<Settings, Frame> action) {
  static StepKind pre(
      String name,
      String help,
      Shape.Block block,
      String example,
      BiConsumer<Settings, Frame> action) {
    return new StepKind(Key.optional(name, block, help), Phase.PRE, example, action);
  }

  static StepKind post(
      String name,
      String help,
      Shape.Block block,
      String example,
      BiConsumer<Settings, Frame> action) {
    return new StepKind(Key.optional(name, block, help), Phase.POST, example, action);
  }
}
