package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.TYPE;

import dev.assay.engine.core.Failure;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import dev.assay.engine.yaml.Scalar;

/** Converts columns as strictly as the model's types do. */
final class Cast {
  static final StepKind KIND =
      StepKind.pre(
          "cast",
          "Converts columns. A value that does not convert fails the rule <column>_type.",
          Shape.block(Key.required("columns", new Shape.Named(TYPE), "Types by column.")),
          "{columns: {amount: float}}",
          (step, frame) ->
              step.pairs("columns")
                  .forEach((name, type) -> frame.put(cast(frame.column(name), type, frame))));

  private Cast() {}

  static Slot cast(Slot column, Scalar type, Frame frame) {
    FieldType wanted =
        FieldType.parse(type.text())
            .orElseThrow(() -> Failure.contract("The type is missing.", type.span()));
    // The field's date format and separators hold for its text, whichever type is asked for first.
    Reading reading =
        column
            .pending()
            .filter(
                declared ->
                    isTemporal(declared.type()) == isTemporal(wanted)
                        && wanted.kind() != FieldType.Kind.STRING)
            .map(
                declared ->
                    new Reading(
                        wanted,
                        declared.formats(),
                        declared.decimalSeparator(),
                        declared.thousandsSeparator()))
            .orElse(Reading.of(wanted));
    return column.holding(frame.read(column, reading));
  }

  private static boolean isTemporal(FieldType type) {
    return type.kind() == FieldType.Kind.DATE || type.sql().startsWith("TIMESTAMP");
  }
}
