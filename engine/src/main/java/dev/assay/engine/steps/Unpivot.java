package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.TEXT;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Turns columns into rows. */
final class Unpivot {
  static final StepKind KIND =
      StepKind.post(
          "unpivot",
          "Makes a row for each of some columns, with the column's name and its value.",
          Shape.block(
              Key.optional("id_vars", Shape.COLUMNS, "The columns to keep; by default all others."),
              Key.required("value_vars", Shape.COLUMNS, "The columns that become rows.")
                  .alias("value_cols"),
              Key.optional("key_field", TEXT, "The column for the name.").orElse("key"),
              Key.optional("value_field", TEXT, "The column for the value.").orElse("value"),
              Key.flag("include_nulls", false, "Whether an empty value gets a row."),
              Key.optional(
                  "value_aliases",
                  new Shape.Named(TEXT),
                  "What to write in place of a column's name.")),
          "{id_vars: [id], value_vars: [day, closed], key_field: event, value_field: date}",
          Unpivot::apply);

  private Unpivot() {}

  private static void apply(Settings step, Frame frame) {
    List<Slot> columns = frame.columns(step.list("value_vars"));
    if (columns.isEmpty()) {
      throw step.missing("value_vars");
    }
    List<Slot> ids =
        step.has("id_vars")
            ? frame.columns(step.list("id_vars"))
            : frame.table().without(columns::contains).columns();
    for (String key : List.of("key_field", "value_field")) {
      if (ids.stream().anyMatch(slot -> slot.isCalled(step.text(key)))) {
        throw Failure.contract(
            "There is a column \"%s\" already. Set another %s.".formatted(step.text(key), key),
            step.spanOf(key));
      }
    }
    if (step.text("key_field").equalsIgnoreCase(step.text("value_field"))) {
      throw Failure.contract(
          "key_field and value_field each need a name of their own.",
          step.spanOf(step.has("key_field") ? "key_field" : "value_field"));
    }

    List<Term> typed =
        columns.stream()
            .map(
                slot ->
                    slot.pending().map(reading -> frame.read(slot, reading)).orElse(slot.term()))
            .toList();
    // Whole numbers and floats share a column; any other mix is kept as text, which changes no
    // value.
    boolean alike = typed.stream().map(Term::type).distinct().count() == 1;
    boolean numbers = typed.stream().allMatch(term -> term.type().matches("BIGINT|DOUBLE"));
    Reading shared =
        Reading.of(FieldType.of(numbers ? FieldType.Kind.FLOAT : FieldType.Kind.STRING));
    List<Term> values =
        IntStream.range(0, typed.size())
            .mapToObj(
                i ->
                    alike ? typed.get(i) : frame.read(columns.get(i).holding(typed.get(i)), shared))
            .toList();
    Map<String, String> aliases = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    aliases.putAll(Pivot.aliases(step));
    String keys =
        columns.stream()
            .map(slot -> Sql.text(aliases.getOrDefault(slot.name(), slot.name())))
            .collect(joining(", "));
    boolean keepsNulls = step.flag("include_nulls");
    String each =
        keepsNulls
            ? String.valueOf(values.size())
            : values.stream()
                .map(value -> "(" + value + " IS NOT NULL)::INTEGER")
                .collect(joining(", ", "list_sum([", "])"));
    frame.reshape(
        rows -> {
          rows.keep(ids)
              .add(
                  Slot.derived(step.text("key_field"), values.getFirst(), List.of()),
                  "unnest([" + keys + "])")
              .add(
                  Slot.copied(step.text("value_field"), values.getFirst(), columns),
                  values.stream().map(rows::of).collect(joining(", ", "unnest([", "])")));
          return (keepsNulls ? rows : rows.whereLastIsFilled())
              .eachRow(Term.of(Sql.BIGINT, each, values));
        });
  }
}
