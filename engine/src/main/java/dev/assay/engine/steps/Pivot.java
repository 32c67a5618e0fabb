package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.core.Failure;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.flow.Reshape;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import dev.assay.engine.yaml.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Turns the values of one column into columns. */
final class Pivot {
  private static final Shape.Choice AGGREGATE =
      Shape.choice("first", "last", "sum", "avg", "mean", "min", "max", "count", "count_distinct");

  static final StepKind KIND =
      StepKind.post(
          "pivot",
          "Makes one row for each id, with a column for each listed value.",
          Shape.block(
              Key.optional("id_vars", Shape.COLUMNS, "The columns that make a row."),
              Key.required(
                      "pivot_col", Shape.COLUMNS, "The one column whose values become columns.")
                  .alias("pivot_cols"),
              Key.required("values", Shape.TEXTS, "The values that get a column.")
                  .alias("pivot_values"),
              Key.required("value_cols", Shape.COLUMNS, "The columns that fill the cells.")
                  .alias("value_col"),
              Key.optional("agg", AGGREGATE, "How several rows make one cell.").orElse("first"),
              Key.optional("aggs", new Shape.Named(AGGREGATE), "The same, by value column."),
              Key.optional("fill_value", TEXT, "The value for empty cells."),
              Key.optional(
                      "separator",
                      TEXT,
                      "Stands between the value column and the value in a new name.")
                  .orElse("_"),
              Key.optional(
                  "name_template",
                  TEXT,
                  "New names, from {value_col}, {pivot_value} and {pivot_alias}."),
              Key.optional(
                  "value_aliases", new Shape.Named(TEXT), "What to call a value in a new name.")),
          "{id_vars: [email], pivot_col: plan, values: [free, basic], value_cols: [amount], agg: sum}",
          Pivot::apply);

  /** A value column, and the aggregate by which several rows make one cell of it. */
  private record Cell(Slot column, String aggregate) {
    Slot named(String name) {
      return aggregate.matches("first|last|min|max")
          ? Slot.copied(name, column.term(), List.of(column))
          : Slot.derived(name, column.term(), List.of(column));
    }
  }

  private Pivot() {}

  /** The names that {@code value_aliases} gives, by what they stand for. */
  static Map<String, String> aliases(Settings step) {
    Map<String, String> aliases = new HashMap<>();
    step.filledPairs("value_aliases")
        .forEach((value, alias) -> aliases.put(value.text(), alias.text()));
    return aliases;
  }

  private static void apply(Settings step, Frame frame) {
    if (step.list("pivot_col").size() != 1) {
      throw Failure.contract("A pivot takes one column here.", step.spanOf("pivot_col"));
    }
    Term pivot = frame.column(step.list("pivot_col").getFirst()).typed();
    List<Slot> ids = frame.columns(step.list("id_vars"));
    List<Cell> cells = cells(step, frame);
    Set<String> names =
        new HashSet<>(ids.stream().map(slot -> slot.name().toLowerCase(Locale.ROOT)).toList());
    List<Slot> made = new ArrayList<>();
    frame.takeRowsTogether();
    frame.reshape(
        rows -> {
          rows.keep(ids);
          for (Cell cell : cells) {
            for (Scalar value : step.list("values")) {
              Slot column = cell.named(name(step, cell.column, value));
              if (!names.add(column.name().toLowerCase(Locale.ROOT))) {
                throw Failure.contract(
                    "Two columns would be called \"" + column.name() + "\".", value.span());
              }
              String chosen =
                  rows.of(pivot)
                      + " = "
                      + rows.compared(frame.expressions().constant(value, pivot.type()));
              rows.add(
                  column,
                  aggregate(cell.aggregate, cell.column, rows) + " FILTER (" + chosen + ")");
              made.add(column);
            }
          }
          return rows.groupBy(ids);
        });
    step.scalar("fill_value")
        .ifPresent(
            fill ->
                made.forEach(
                    column -> fill(frame.table().find(column.name()).orElseThrow(), fill, frame)));
  }

  private static List<Cell> cells(Settings step, Frame frame) {
    Map<String, String> aggregates = new HashMap<>();
    step.filledPairs("aggs")
        .forEach(
            (name, word) ->
                aggregates.put(frame.column(name).name(), word.text().toLowerCase(Locale.ROOT)));
    List<Cell> cells = new ArrayList<>();
    for (Slot column : frame.columns(step.list("value_cols"))) {
      String aggregate = aggregates.getOrDefault(column.name(), step.word("agg"));
      boolean typed = aggregate.matches("sum|avg|mean") || column.pending().isPresent();
      cells.add(
          new Cell(
              column.holding(typed ? frame.readAs(column, FieldType.Kind.FLOAT) : column.term()),
              aggregate));
    }
    return cells;
  }

  private static String aggregate(String word, Slot cell, Reshape rows) {
    String value = rows.of(cell.term());
    boolean undeclared = cell.term().isText() && cell.field() == null;
    String order =
        undeclared
            ? "row("
                + rows.of(
                    Conversion.convert(cell.term(), Reading.of(FieldType.of(FieldType.Kind.FLOAT))))
                + ", "
                + value
                + ")"
            : value;
    return switch (word) {
      case "first" -> "arg_min(" + value + ", " + rows.rowNumber() + ")";
      case "last" -> "arg_max(" + value + ", " + rows.rowNumber() + ")";
      case "min", "max" -> "arg_" + word + "(" + value + ", " + order + ")";
      case "count_distinct" -> "count(DISTINCT " + value + ")";
      default -> word + "(" + value + ")";
    };
  }

  private static void fill(Slot column, Scalar value, Frame frame) {
    Term fallback = frame.expressions().constant(value, column.term().type());
    String sql = "coalesce(" + column.term() + ", " + fallback + ")";
    frame.put(
        column.holding(
            frame.expressions().term(sql, List.of(column.term(), fallback), value.span())));
  }

  private static String name(Settings step, Slot cell, Scalar value) {
    String alias = aliases(step).getOrDefault(value.text(), value.text());
    String template = step.optional("name_template");
    return template == null
        ? cell.name() + step.text("separator") + alias
        : template
            .replace("{value_col}", cell.name())
            .replace("{pivot_value}", value.text())
            .replace("{pivot_alias}", alias);
  }
}
