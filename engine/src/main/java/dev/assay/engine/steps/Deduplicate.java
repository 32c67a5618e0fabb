package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.flow.Movement;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Repeats;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Keeps one row for each key. */
public final class Deduplicate {
  static final StepKind KIND =
      StepKind.pre(
          "deduplicate",
          "Keeps one row for each key. Rows with an empty key are all kept.",
          Shape.block(
                  Key.required("on", Shape.COLUMNS, "The columns that make the key.").alias("by"),
                  Key.optional(
                      "sort_by",
                      Shape.COLUMNS,
                      "What decides the row that stays. Without it the first stays. An empty value loses."),
                  Key.optional(
                          "order",
                          Shape.choice("desc", "asc"),
                          "desc keeps the greatest and, on a tie, the later row; asc the least and the earlier.")
                      .orElse("desc"))
              .withShorthand("on"),
          "{on: [email], sort_by: [day], order: desc}",
          (step, frame) -> {
            List<Slot> sort = frame.columns(step.list("sort_by"));
            keepOne(
                frame,
                frame.columns(step.list("on")),
                sort,
                !sort.isEmpty() && step.word("order").equals("desc"));
          });

  static final StepKind BY_LATEST =
      StepKind.pre(
          "deduplicate_by_latest",
          "Keeps the latest row for each key.",
          Shape.block(
              Key.required("key_columns", Shape.COLUMNS, "The columns that make the key."),
              Key.optional(
                  "timestamp_column", COLUMN, "The column that says which row is the latest.")),
          "{key_columns: [email], timestamp_column: day}",
          (step, frame) ->
              keepOne(
                  frame,
                  frame.columns(step.list("key_columns")),
                  frame.columns(step.list("timestamp_column")),
                  step.has("timestamp_column")));

  private Deduplicate() {}

  /** Of rows that tie, the later stays when {@code descending}, else the earlier. */
  public static void keepOne(
      Frame frame, List<Slot> keyColumns, List<Slot> sort, boolean descending) {
    if (keyColumns.isEmpty()) {
      throw Failure.contract("Name at least one column for the key.", frame.span());
    }
    Table table = frame.table();
    Term id = table.space().id();
    List<Term> key = keyColumns.stream().map(Slot::typed).toList();
    List<Term> needed = new ArrayList<>(key);
    String direction = descending ? " DESC NULLS LAST" : " ASC NULLS LAST";
    String order =
        Stream.concat(
                sort.stream().flatMap(slot -> sortKeys(slot, needed).stream()), Stream.of(id.id()))
            .map(sql -> sql + direction)
            .collect(joining(", "));
    String list = key.stream().map(Term::id).distinct().collect(joining(", "));
    String known = key.stream().map(term -> term + " IS NOT NULL").collect(joining(" AND "));
    // On a cluster, narrowing the rows first would be a shuffle more.
    String repeating =
        frame.expressions().isForSpark() ? "" : "AND " + Repeats.among(list, "r WHERE " + known);
    String losers =
        "SELECT %s FROM r WHERE %s %s QUALIFY row_number() OVER (PARTITION BY %s ORDER BY %s) > 1"
            .formatted(id, known, repeating, list, order);
    Query query =
        new Query(losers, List.of(Query.Input.of("r", table.rows(), needed)), frame.span());
    frame.remove(Movement.Effect.DEDUPLICATED, Rows.selected(table.space(), query), key);
  }

  /** Undeclared text sorts as numbers or as times where all its values are, and else as text. */
  private static List<String> sortKeys(Slot column, List<Term> needed) {
    Term value = column.typed();
    needed.add(value);
    if (column.field() != null || !value.isText()) {
      return List.of(value.id());
    }
    List<String> keys = new ArrayList<>();
    List<String> allFit = new ArrayList<>();
    for (FieldType.Kind kind :
        List.of(FieldType.Kind.INTEGER, FieldType.Kind.FLOAT, FieldType.Kind.TIMESTAMP)) {
      Term read = Conversion.convert(value, Reading.of(FieldType.of(kind)));
      String unreadable =
          Terms.inline(Conversion.unreadable(value, read).orElseThrow(), value, value.id());
      allFit.add(
          "(SELECT count(*) = 0 FROM (FROM r WHERE " + unreadable + " IS NOT NULL LIMIT 1))");
      keys.add(
          "CASE WHEN "
              + allFit.getLast()
              + " THEN "
              + Terms.inline(read, value, value.id())
              + " END");
    }
    keys.add("CASE WHEN NOT (" + String.join(" OR ", allFit) + ") THEN " + value + " END");
    return keys;
  }
}
