package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.core.Failure;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.plan.Label;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Steps that calculate with dates. They read text as dates. */
final class Dates {
  private static final int MAX_DAYS = 100_000;
  private static final Pattern INTERVAL =
      Pattern.compile("(?i)([1-9]\\d{0,3}) *(d|days?|w|weeks?|mo|months?|y|years?)");

  static final StepKind DIFF =
      StepKind.post(
          "date_diff",
          "Counts the days, or other units, whose start lies between two dates.",
          Shape.block(
              Key.required("field", TEXT, "The column for the count."),
              Key.required("from_col", COLUMN, "The earlier date."),
              Key.required("to_col", COLUMN, "The later date."),
              Key.optional(
                      "unit",
                      Shape.choice(
                          Stream.of("day", "second", "minute", "hour", "week", "month", "year")
                              .flatMap(unit -> Stream.of(unit + "s", unit))
                              .toArray(String[]::new)),
                      "What to count.")
                  .orElse("days")),
          "{field: days_open, from_col: day, to_col: closed}",
          Dates::diff);

  static final StepKind RANGE =
      StepKind.post(
          "date_range_explode",
          "Makes a row for each date from a start to an end, both included. A row without any keeps an empty date.",
          Shape.block(
              Key.required("output", TEXT, "The column for the date."),
              Key.required("start_col", COLUMN, "The first date."),
              Key.optional(
                  "end_col", COLUMN, "The last date; today where it is empty or not named."),
              Key.optional("interval", TEXT, "The step, such as 1d, 2w, 1mo or 1y.").orElse("1d")),
          "{output: open_on, start_col: day, end_col: closed}",
          Dates::range);

  private Dates() {}

  private static void diff(Settings step, Frame frame) {
    List<Slot> ends =
        List.of(frame.column(step.required("from_col")), frame.column(step.required("to_col")));
    List<Term> moments = ends.stream().map(end -> moment(end, frame)).toList();
    String sql =
        "date_diff('%s', %s, %s)"
            .formatted(step.word("unit"), moments.getFirst(), moments.getLast());
    frame.put(Slot.derived(step.text("field"), Term.of(Sql.BIGINT, sql, moments), ends));
  }

  private static void range(Settings step, Frame frame) {
    Matcher interval = INTERVAL.matcher(step.text("interval").strip());
    if (!interval.matches()) {
      throw Failure.contract(
          "Write the interval as days, weeks, months or years: 1d, 2w, 1mo, 1y.",
          step.spanOf("interval"));
    }
    List<Slot> ends =
        Stream.concat(Stream.of(step.required("start_col")), step.scalar("end_col").stream())
            .map(frame::column)
            .toList();
    List<Term> moments = ends.stream().map(end -> moment(end, frame)).toList();
    String today = "DATE '" + LocalDate.ofInstant(frame.expressions().now(), ZoneOffset.UTC) + "'";
    String first = moments.getFirst() + "::DATE";
    String last =
        moments.size() == 1 ? today : "coalesce(" + moments.getLast() + "::DATE, " + today + ")";
    String days = "(" + last + " - " + first + ")";
    // An end of 9999-12-31 often stands for "open", and would make three million rows.
    frame.expect(
        new Check(
            Label.error(step.text("output") + "_length", Label.CORRECTNESS, frame.span()),
            "the range is at most 100,000 days long",
            frame.table(),
            Rows.where(
                frame.table().space(),
                Term.of(Sql.BOOLEAN, days + " > " + MAX_DAYS, moments),
                frame.span()),
            ends,
            null));
    // Each date is counted from the start, or a 31st would stay the 28th after February.
    char unit = Character.toLowerCase(interval.group(2).charAt(0));
    boolean monthly = unit == 'm' || unit == 'y';
    int stride = Integer.parseInt(interval.group(1)) * (unit == 'w' ? 7 : unit == 'y' ? 12 : 1);
    String months = "date_diff('month', %s, %s)".formatted(first, last);
    String whole =
        monthly
            ? "%1$s - CASE WHEN %2$s + INTERVAL (%1$s) MONTH > %3$s THEN 1 ELSE 0 END"
                .formatted(months, first, last)
            : days;
    Term length =
        Term.of(
            Sql.BIGINT,
            "CASE WHEN %s BETWEEN 0 AND %d THEN (%s) // %d + 1 ELSE 0 END"
                .formatted(days, MAX_DAYS, whole, stride),
            moments);
    Term offsets =
        Term.of("BIGINT[]", "range(0, %1$s * %2$d, %2$d)".formatted(length, stride), length);
    Term start = Term.of("DATE", first, moments.getFirst());
    String date = monthly ? "(%s + INTERVAL (%s) MONTH)::DATE" : "%s + %s::INTEGER";
    Explode.unnest(
        frame,
        offsets,
        length,
        Slot.derived(step.text("output"), start, ends),
        (rows, offset) -> date.formatted(rows.of(start), offset));
  }

  private static Term moment(Slot column, Frame frame) {
    Reading timestamp = Reading.of(FieldType.of(FieldType.Kind.TIMESTAMP));
    return frame.read(column.holding(frame.readAs(column, FieldType.Kind.TIMESTAMP)), timestamp);
  }
}
