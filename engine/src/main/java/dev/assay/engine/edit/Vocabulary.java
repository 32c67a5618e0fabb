package dev.assay.engine.edit;

import dev.assay.engine.language.Grammar;
import dev.assay.engine.language.PipelineGrammar;
import dev.assay.engine.rules.DatasetRules;
import dev.assay.engine.rules.RowRules;
import dev.assay.engine.rules.RuleKind;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.steps.StepKind;
import dev.assay.engine.steps.Steps;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what the contract language allows at a path. */
final class Vocabulary {
  /** What may be written at a place, and the key that leads to it. */
  record Spot(Shape shape, @Nullable Key key) {
    /** What a scalar that is written here stands for. */
    Shape scalar() {
      Shape inner = shape;
      while (true) {
        if (inner instanceof Shape.Many many) {
          inner = many.item();
        } else if (inner instanceof Shape.Block block && block.shorthand() != null) {
          inner = block.key(block.shorthand()).orElseThrow().shape();
        } else {
          return inner;
        }
      }
    }
  }

  private Vocabulary() {}

  static Spot at(Place place) {
    Spot spot = new Spot(top(place.topKeys), null);
    for (String step : place.path()) {
      spot = below(spot, step);
    }
    return spot;
  }

  /** The settings that the reference gives as the example for a step or a rule. */
  static Optional<String> example(Key key) {
    return Stream.of(
            Steps.ALL.stream().filter(kind -> kind.key().equals(key)).map(StepKind::example),
            RowRules.LIST.kinds().stream()
                .filter(kind -> kind.key().equals(key))
                .map(RuleKind::example),
            DatasetRules.LIST.kinds().stream()
                .filter(kind -> kind.key().equals(key))
                .map(RuleKind::example))
        .flatMap(examples -> examples)
        .findFirst();
  }

  // A file that names no source yet may still become either kind.
  private static Shape top(Set<String> keys) {
    if (Grammar.isPipelineFile(keys.stream())) {
      return PipelineGrammar.FILE;
    }
    return keys.contains("source") || keys.contains("stages")
        ? Grammar.CONTRACT
        : Grammar.CONTRACT.and(
            PipelineGrammar.FILE.keys().stream()
                .filter(key -> Grammar.isPipelineFile(Stream.of(key.name())))
                .toList());
  }

  private static Spot below(Spot spot, String step) {
    boolean item = step.equals(Place.ITEM);
    return switch (spot.shape()) {
      case Shape.Many many -> {
        Spot one = new Spot(many.item(), spot.key());
        yield item ? one : below(one, step);
      }
      case Shape.Named named -> new Spot(named.value(), null);
      case Shape.Block _ when item -> new Spot(spot.scalar(), spot.key());
      case Shape.Block block ->
          block
              .key(step)
              .map(key -> new Spot(key.shape(), key))
              .orElse(new Spot(Shape.ANYTHING, null));
      case Shape.Value _, Shape.Choice _, Shape.Anything _ -> new Spot(Shape.ANYTHING, null);
    };
  }
}
