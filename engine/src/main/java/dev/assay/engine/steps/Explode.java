package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.flow.Frame;
import dev.assay.engine.flow.Reshape;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.function.BiFunction;

/** Makes a row of each element of a list. */
final class Explode {
  static final StepKind KIND =
      StepKind.pre(
          "explode",
          "Makes a row for each element of a list or JSON array. An empty list keeps its row, with an empty element.",
          Shape.block(
                  Key.required("field", COLUMN, "The column that holds lists."),
                  Key.optional("output", TEXT, "The column for the element, if not the same one."))
              .withShorthand("field"),
          "{field: scores, output: score}",
          Explode::apply);

  private Explode() {}

  /**
   * Makes a row like {@code element} for each value of a list, and one for a list without any.
   *
   * @param length the list's, where that is quicker to work out than the list
   * @param value gives the column's SQL, from that of the list's value
   */
  static void unnest(
      Frame frame,
      Term list,
      Term length,
      Slot element,
      BiFunction<Reshape, String, String> value) {
    frame.reshape(
        rows ->
            rows.keep(rows.table().columns())
                .add(
                    element,
                    value.apply(
                        rows,
                        "unnest(CASE WHEN %s > 0 THEN %s ELSE [NULL] END)"
                            .formatted(rows.of(length), rows.of(list))))
                .eachRow(
                    Term.of(
                        Sql.BIGINT,
                        "CASE WHEN %1$s > 0 THEN %1$s ELSE 1 END".formatted(length),
                        length)));
  }

  private static void apply(Settings step, Frame frame) {
    Slot input = frame.column(step.required("field"));
    Term list =
        input.term().type().endsWith("]") ? input.term() : listOf(Stack.asText(input.term()));
    unnest(
        frame,
        list,
        Term.of(Sql.BIGINT, "len(" + list + ")", list),
        Texts.output(step, input, input.term()),
        (_, value) -> value);
  }

  // Text that is no JSON array is a list of one.
  private static Term listOf(Term text) {
    String sql =
        "CASE WHEN starts_with(ltrim(%1$s), '[') AND json_valid(%1$s) THEN json_extract_string(%1$s, '$[*]') END"
            .formatted(text);
    Term elements = JsonNumbers.asWritten(Term.of("VARCHAR[]", sql, text), text, "'$[*]'");
    return Term.of("VARCHAR[]", "coalesce(" + elements + ", [" + text + "])", elements, text);
  }
}
