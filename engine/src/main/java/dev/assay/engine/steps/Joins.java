package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.LINK;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.core.Failure;
import dev.assay.engine.expr.Expressions;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.yaml.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Steps that take columns from a link. */
final class Joins {
  private static final List<Key> MATCH =
      List.of(
          Key.required("reference", LINK, "The link to read."),
          Key.required("on", COLUMN, "The column of these rows to match."),
          Key.required("key", TEXT, "The link's column that it must equal."));

  static final StepKind LOOKUP =
      StepKind.post(
          "lookup",
          "Adds one column from a link. It never multiplies rows: a key that the link has twice stops the run.",
          Shape.block(Key.required("field", TEXT, "The column for the value."))
              .and(MATCH)
              .and(
                  List.of(
                      Key.required("value", TEXT, "The link's column to take."),
                      Key.optional("default_value", TEXT, "The value for rows without a match."))),
          "{field: price, reference: plans, on: plan, key: code, value: monthly}",
          Joins::lookup);

  static final StepKind JOIN =
      StepKind.post(
          "join",
          "Adds columns from a link, with a row for every match.",
          Shape.block()
              .and(MATCH)
              .and(
                  List.of(
                      Key.required("fields", Shape.TEXTS, "The link's columns to take."),
                      Key.optional(
                              "type",
                              Shape.choice("left", "inner", "right", "full"),
                              "Which rows without a match stay.")
                          .orElse("left"),
                      Key.optional("prefix", TEXT, "Put before the names of the new columns.")
                          .orElse(""),
                      Key.optional(
                          "defaults",
                          new Shape.Named(TEXT),
                          "Values, by the link's column, for rows without a match."))),
          "{reference: plans, on: plan, key: code, fields: [monthly], prefix: plan_}",
          Joins::join);

  /** A column of the link, the name that it gets, and what stands in where it is empty. */
  private record Taken(Slot column, String name, Optional<Scalar> fallback) {}

  private Joins() {}

  private static void lookup(Settings step, Frame frame) {
    Table link = frame.link(step.required("reference"));
    Slot key = keys(step, frame, link).getLast();
    String message =
        "The link "
            + step.text("reference")
            + " has the key \"%s\" more than once, so a lookup cannot choose.";
    frame.guard(Guard.uniqueKey(link.rows(), List.of(key), message, frame.span()));
    match(
        step,
        frame,
        link,
        "left",
        List.of(
            new Taken(
                link.column(step.required("value")),
                step.text("field"),
                step.scalar("default_value"))));
  }

  private static void join(Settings step, Frame frame) {
    Table link = frame.link(step.required("reference"));
    Map<String, Scalar> defaults = new HashMap<>();
    step.pairs("defaults").forEach((name, value) -> defaults.put(link.column(name).name(), value));
    List<Taken> taken = new ArrayList<>();
    for (Scalar field : step.list("fields")) {
      Slot column = link.column(field);
      String name = step.text("prefix") + field.text();
      if (frame.table().find(name).isPresent()) {
        throw Failure.contract(
            "There is a column \"%s\" already. Give the join a prefix.".formatted(name),
            field.span());
      }
      taken.add(new Taken(column, name, Optional.ofNullable(defaults.get(column.name()))));
    }
    match(step, frame, link, step.word("type"), taken);
  }

  private static void match(
      Settings step, Frame frame, Table link, String type, List<Taken> taken) {
    List<Slot> keys = keys(step, frame, link);
    Term theirs = keys.getLast().term();
    frame.reshape(
        rows -> {
          List<Term> needed = new ArrayList<>(List.of(theirs));
          rows.keep(rows.table().columns());
          for (Taken each : taken) {
            Term value = each.column.term();
            needed.add(value);
            String fallback =
                each.fallback
                    .map(text -> rows.of(frame.expressions().constant(text, value.type())))
                    .orElse("NULL");
            rows.add(
                each.column.named(each.name), "coalesce(link." + value + ", " + fallback + ")");
          }
          return rows.using(List.of(Query.Input.of("link", link.rows(), needed)))
              .joined(
                  "%s JOIN link ON %s = link.%s"
                      .formatted(type, rows.of(keys.getFirst().term()), theirs),
                  "link." + link.space().id(),
                  true);
        });
  }

  /** Our key and the link's, in one type. Text that is not of that type matches nothing. */
  private static List<Slot> keys(Settings step, Frame frame, Table link) {
    Slot ours = frame.column(step.required("on"));
    Slot theirs = link.column(step.required("key"));
    return List.of(
        ours.holding(like(ours.typed(), theirs.term())),
        theirs.holding(like(theirs.term(), ours.typed())));
  }

  private static Term like(Term term, Term other) {
    return Expressions.readingLike(other.type())
        .filter(_ -> term.isText())
        .map(reading -> Conversion.convert(term, reading))
        .orElse(term);
  }
}
