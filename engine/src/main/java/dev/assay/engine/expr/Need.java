package dev.assay.engine.expr;

import dev.assay.engine.rel.Slot;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.FieldType.Kind;
import dev.assay.engine.types.Reading;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the place of a column in an expression asks of its values.
 *
 * @param kind what undeclared text is read as there, if anything
 * @param typed whether a declared column is read as its type there, though it is still text
 */
record Need(@Nullable Kind kind, boolean typed) {
  static final Need TEXT = new Need(null, false);
  static final Need ORDER = new Need(null, true);

  static Need of(Kind kind) {
    return new Need(kind, true);
  }

  static Need of(Optional<Kind> kind, Need otherwise) {
    return kind.map(Need::of).orElse(otherwise);
  }

  /** How the column is to be read there; empty where it is taken as it stands. */
  Optional<Reading> readingOf(Slot slot) {
    if (typed && slot.pending().isPresent()) {
      return slot.pending();
    }
    return Optional.ofNullable(kind)
        .filter(_ -> slot.term().isText())
        .map(wanted -> Reading.of(FieldType.of(wanted)));
  }
}
