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

  // A string, which is passed over, or a number outside any string.
  private static final String TOKEN = "(\"(?:[^\"\\\\]|\\\\.)*\")|(-?\\d[\\d.eE+-]*)";

  private JsonExtract() {}

  /**
   * JSON text with every number in quotes. DuckDB's parser would make 1.1 of 1.10, and round a long
   * decimal.
   */
  static Term withNumbersAsText(Term json) {
    String marked =
        "regexp_replace(%s, %s, %s, 'g')"
            .formatted(json, Sql.text(TOKEN), Sql.text("\\1\u0001\\2\u0002"));
    // Valid JSON holds no raw control character, so the marks are ours.
    String quoted =
        "translate(replace(%s, chr(1) || chr(2), ''), chr(1) || chr(2), '\"\"')".formatted(marked);
    return Term.of(Sql.TEXT, "CASE WHEN json_valid(%s) THEN %s END".formatted(json, quoted), json);
  }

  private static void apply(Settings step, Frame frame) {
    Slot source = frame.column(step.required("source"));
    Term json = Stack.asText(source.term());
    Term exact = withNumbersAsText(json);
    String written = step.text("path");
    String path =
        Sql.text(written.startsWith("$") || written.startsWith("/") ? written : "$." + written);
    String sql =
        "CASE WHEN json_valid(%1$s) THEN json_extract_string(CASE WHEN json_type(%1$s, %3$s)::VARCHAR SIMILAR TO '.*(OBJECT|ARRAY).*' THEN %1$s ELSE %2$s END, %3$s) END"
            .formatted(json, exact, path);
    Slot value =
        Slot.derived(
            step.text("field"),
            frame.expressions().term(sql, List.of(json, exact), step.spanOf("path")),
            List.of(source));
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
