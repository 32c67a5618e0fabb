package dev.assay.app.window.model;

import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Tone;
import dev.assay.engine.flow.Movement;
import dev.assay.engine.inspect.Point;
import dev.assay.engine.inspect.Subset;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.StopResult;
import java.util.List;

/** What a stop does, as one figure and the rows behind it. */
public record Effect(String figure, Tone tone, String help, Subset rows) {
  public static Effect of(StopResult result, Point point, Outcome outcome) {
    Subset standing = new Subset.At(point.id(), Subset.Part.STANDING);
    if (!result.stop().evaluable()) {
      return new Effect(
          Words.BROKEN,
          Tone.WARNING,
          "This step is left out until its problem is fixed.",
          standing);
    }
    return switch (result.stop().kind()) {
      case SOURCE ->
          new Effect(
              Figures.count(outcome.counts().source()),
              Tone.NEUTRAL,
              Figures.count(outcome.counts().source(), "record") + " read",
              standing);
      case TYPES ->
          result.unreadable() == 0
              ? new Effect(
                  outcome.flow().stage().fields().isEmpty() ? "none declared" : "all readable",
                  Tone.NEUTRAL,
                  "The rows with their declared types",
                  standing)
              : new Effect(
                  Figures.count(result.unreadable()) + " unreadable",
                  Tone.NEUTRAL,
                  "Rows with a value that does not fit its type. The rules quarantine them.",
                  Subset.Whole.UNREADABLE);
      case STEP, RULES -> ofStep(result, point, standing);
    };
  }

  private static Effect ofStep(StopResult result, Point point, Subset standing) {
    long gained = result.after() + result.quarantined() - result.before();
    String help =
        Figures.count(result.before(), "row") + " in, " + Figures.count(result.after()) + " out";
    List<Movement> movements = result.stop().movements();
    if (movements.stream().anyMatch(movement -> movement.effect() != Movement.Effect.RESHAPED)) {
      return new Effect(
          gained == 0 ? "none removed" : Figures.signed(gained),
          Tone.NEUTRAL,
          help,
          new Subset.At(point.id(), Subset.Part.REMOVED));
    }
    String change = gained != 0 ? Figures.signed(gained) : point.columnChange();
    return new Effect(change.isEmpty() ? "same rows" : change, Tone.NEUTRAL, help, standing);
  }
}
