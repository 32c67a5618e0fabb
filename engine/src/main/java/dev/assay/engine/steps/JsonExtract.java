package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.TEXT;
import static dev.assay.engine.shape.Shape.Value.TYPE;

import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.plan.Label;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import java.util.List;

/** Takes a value out of JSON text. */
final class JsonExtract {
  static final StepKind KIND =
      StepKind.pre(
          "json_extract",
          "Takes a value out of a JSON column. A row whose text is no JSON fails the rule <source>_json.",
          Shape.block(
              Key.required("field", TEXT, "The column for the value."),
              Key.required("source", COLUMN, "The column that holds JSON."),
              Key.required("path", TEXT, "Where the value is, as in $.address.city."),
              Key.optional("cast", TYPE, "The value's type, if not text.")),
          "{field: city, source: extra, path: $.city}",
          JsonExtract::apply);

  private JsonExtract() {}

  private static void apply(Settings step, Frame frame) {
    Slot source = frame.column(step.required("source"));
    Term json = Stack.asText(source.term());
    String written = step.text("path");
    String path =
        Sql.text(written.startsWith("$") || written.startsWith("/") ? written : "$." + written);
    Term found =
        frame
            .expressions()
            .term(
                "CASE WHEN json_valid(%1$s) THEN json_extract_string(%1$s, %2$s) END"
                    .formatted(json, path),
                List.of(json),
                step.spanOf("path"));
    Slot value =
        Slot.derived(step.text("field"), JsonNumbers.asWritten(found, json, path), List.of(source));
    Rows invalid =
        Rows.where(
            frame.table().space(),
            Term.of(Sql.BOOLEAN, "NOT json_valid(" + json + ")", json),
            frame.span());
    frame.expect(
        new Check(
            Label.error(source.name() + "_json", Label.SCHEMA, frame.span()),
            "json_valid(" + Sql.name(source.name()) + ")",
            frame.table(),
            invalid,
            List.of(source),
            new Check.Original(
                source,
                Reading.of(FieldType.of(FieldType.Kind.STRING)),
                Term.of(
                    Sql.TEXT,
                    "CASE WHEN NOT json_valid(%1$s) THEN %1$s END".formatted(json),
                    json))));
    frame.put(step.scalar("cast").map(type -> Cast.cast(value, type, frame)).orElse(value));
  }
}
