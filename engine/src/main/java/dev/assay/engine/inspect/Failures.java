package dev.assay.engine.inspect;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.expr.Formula;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.sql.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a rule's failing rows have in common. */
public final class Failures {
  private Failures() {}

  /** How many rows fail a rule only because a value that it reads is empty. */
  public static long emptyCount(Inspection in, String rule) {
    return Scope.checksOf(in.flow(), rule).stream()
        .mapToLong(check -> in.evaluator().count(empty(in, check)))
        .sum();
  }

  /** The commonest values in the failing rows. Those of several columns are joined by commas. */
  public static List<Facet> commonest(Inspection in, String rule, int most) {
    List<String> parts = new ArrayList<>();
    for (Check check : Scope.checksOf(in.flow(), rule)) {
      Space space = check.judged().space();
      Check.Original original = check.original();
      List<Term> texts =
          original != null
              ? List.of(original.text())
              : check.reads().stream().map(slot -> in.shown(space, slot)).toList();
      if (!texts.isEmpty()) {
        String value =
            texts.size() == 1
                ? texts.getFirst().id()
                : texts.stream()
                    .map(text -> "coalesce(" + text + ", 'null')")
                    .collect(joining(" || ', ' || "));
        parts.add(
            "SELECT "
                + value
                + " AS value FROM "
                + in.evaluator().relation(space, in.evaluator().set(check.failures()), texts));
      }
    }
    return Facet.commonest(in, parts, "", most);
  }

  static Rows empty(Inspection in, Check check) {
    Space space = check.judged().space();
    Optional<SqlText> sql = sqlOf(in.flow(), check);
    if (check.failing() == null || sql.isEmpty()) {
      return Rows.none(space);
    }
    Rows lacking =
        check
            .failures()
            .and(
                Rows.any(
                    space, check.reads().stream().map(slot -> nulls(in, space, slot)).toList()));
    if (check.reads().size() < 2) {
      return lacking;
    }
    // In a > 0 AND b > 0, an empty a is not to blame where b is negative.
    Formula condition = in.expressions().condition(sql.get(), check.judged());
    return lacking.and(condition.where(condition.value() + " IS NULL"));
  }

  /** A written or implied rule's SQL; empty for the checks that conversions and steps make. */
  static Optional<SqlText> sqlOf(Flow flow, Check check) {
    return flow.stage().rules().stream()
        .filter(rule -> rule.label().equals(check.label()))
        .findFirst()
        .map(Rule::sql);
  }

  /** The rows with a null or an empty text in the column. */
  static Rows blank(Inspection in, Space space, Slot slot) {
    return slot.term().isText()
        ? Inspection.where(space, "coalesce(" + slot.term() + ", '') = ''", List.of(slot.term()))
        : nulls(in, space, slot);
  }

  /** An unreadable value is null too, but was not empty. */
  private static Rows nulls(Inspection in, Space space, Slot slot) {
    Rows nulls = Inspection.where(space, slot.term() + " IS NULL", List.of(slot.term()));
    return in.original(space, slot)
        .map(text -> nulls.minus(Inspection.where(space, text + " IS NOT NULL", List.of(text))))
        .orElse(nulls);
  }
}
