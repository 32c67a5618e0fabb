package dev.assay.engine.expr;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.rel.Slot;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Conversion;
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
 * @param compared whether the value is only compared, and goes into no result
 */
record Need(@Nullable Kind kind, boolean typed, boolean compared) {
  static final Need TEXT = new Need(null, false, false);
  static final Need ORDER = new Need(null, true, false);

  static Need of(Kind kind) {
    return new Need(kind, true, false);
  }

  static Need of(Optional<Kind> kind, Need otherwise) {
    return kind.map(Need::of).orElse(otherwise);
  }

  static Need comparedAs(Kind kind) {
    return new Need(kind, true, true);
  }

  /** How a column is read there. */
  Use of(Scope.Found found) {
    Slot slot = found.slot();
    if (typed && slot.pending().isPresent()) {
      return found.use(slot.pending().get(), slot.typed());
    }
    return kind == null || !slot.term().isText()
        ? found.use(null, slot.term())
        : found.use(reading(kind), read(slot.term()));
  }

  /** Text in the kind that is needed, which must be known. */
  Term read(Term text) {
    Term value = Conversion.convert(text, reading(requireNonNull(kind)));
    if (!compared || kind != Kind.FLOAT) {
      return value;
    }
    // A long id has more digits than a float holds, and is greater than 0 all the same.
    String whole =
        "CASE WHEN regexp_full_match(%1$s, ' *[+-]?\\d{1,38} *') THEN TRY_CAST(%1$s AS DOUBLE) END"
            .formatted(text);
    return Term.of("DOUBLE", "coalesce(" + value + ", " + whole + ")", value, text);
  }

  private static Reading reading(Kind kind) {
    return Reading.of(FieldType.of(kind));
  }
}
