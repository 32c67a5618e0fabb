package dev.assay.engine.language;

import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Mapping;

/** Lays a stage or an environment over the top of its file. */
final class Overrides {
  private Overrides() {}

  static Mapping apply(Mapping base, Mapping own, Shape shape) {
    return withoutOtherNames(base, own, shape).overriddenBy(own);
  }

  /** A key also replaces itself under another of its names, as path does target_path. */
  private static Mapping withoutOtherNames(Mapping base, Mapping own, Shape shape) {
    Mapping kept = base;
    for (Mapping.Entry entry : own.entries()) {
      Key key = shape instanceof Shape.Block block ? block.key(entry.name()).orElse(null) : null;
      for (Mapping.Entry below : base.entries()) {
        if (key != null && key.answersTo(below.name()) && !below.name().equals(entry.name())) {
          kept = kept.without(below.name());
        }
      }
      if (entry.value() instanceof Mapping above) {
        Shape inner =
            key != null
                ? key.shape()
                : shape instanceof Shape.Named named ? named.value() : Shape.ANYTHING;
        kept = kept.changing(entry.name(), below -> withoutOtherNames(below, above, inner));
      }
    }
    return kept;
  }
}
