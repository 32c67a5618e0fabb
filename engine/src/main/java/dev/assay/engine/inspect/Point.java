package dev.assay.engine.inspect;

import dev.assay.engine.core.Numerals;
import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Split;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.plan.Label;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A place where the debugger stops: the source, a step, the types, or one rule.
 *
 * @param before for a rule, the rows that no rule before it has stopped
 * @param checks the rule's; none for any other point
 */
public record Point(Id id, Span span, Stop stop, Table before, Table after, List<Check> checks) {
  /** {@code occurrence} tells points of one title apart, from 0. */
  public record Id(String title, int occurrence) {}

  /** In the order in which they act. */
  public static List<Point> of(Flow flow) {
    List<Point> points = new ArrayList<>();
    Map<String, Integer> seen = new HashMap<>();
    Function<String, Id> next = title -> new Id(title, seen.merge(title, 1, Integer::sum) - 1);
    for (Stop stop : flow.stops()) {
      if (stop.kind() != Stop.Kind.RULES) {
        points.add(
            new Point(
                next.apply(stop.title()),
                stop.span(),
                stop,
                stop.before(),
                stop.after(),
                List.of()));
        continue;
      }
      for (Split split : stop.splits()) {
        Table standing =
            split.checks().getLast().judged().withColumns(split.quarantined().columns());
        for (List<Check> checks : split.rules().values()) {
          Label label = checks.getLast().label();
          Table after =
              label.stops()
                  ? standing.only(standing.rows().minus(Split.failures(checks)))
                  : standing;
          points.add(
              new Point(next.apply(label.name()), label.span(), stop, standing, after, checks));
          standing = after;
        }
      }
    }
    return points;
  }

  public static Optional<Point> find(Flow flow, Id id) {
    return of(flow).stream().filter(point -> point.id.equals(id)).findFirst();
  }

  public boolean isAt(Stop other) {
    return stop.title().equals(other.title()) && stop.span().equals(other.span());
  }

  public boolean isRule() {
    return !checks.isEmpty();
  }

  public boolean isEvaluable() {
    return stop.evaluable() && checks.stream().allMatch(check -> check.failing() != null);
  }

  /** The rows that go no further. */
  List<Exit> exits() {
    if (!isRule()) {
      return Exit.at(stop);
    }
    return checks.getLast().label().stops()
        ? List.of(
            new Exit(before.only(before.rows().and(Split.failures(checks))), Fate.QUARANTINED))
        : List.of();
  }

  /** Each column that the step gave other values, with the column as it was. */
  Map<Slot, Slot> rewritten() {
    Map<Slot, Slot> rewritten = new LinkedHashMap<>();
    if (Inspection.same(before.space(), after.space())) {
      for (Slot slot : after.columns()) {
        before
            .find(slot.name())
            .filter(old -> !old.term().equals(slot.term()))
            .ifPresent(old -> rewritten.put(slot, old));
      }
    }
    return rewritten;
  }

  /** The columns that were not there before, under any name. */
  List<Slot> added() {
    Set<Term> known = Set.copyOf(before.terms());
    return after
        .without(slot -> known.contains(slot.term()) || before.find(slot.name()).isPresent())
        .columns();
  }

  /** What the step does to the columns, in a few words; empty where it leaves them. */
  public String columnChange() {
    int dropped = before.columns().size() + added().size() - after.columns().size();
    long renamed =
        after.columns().stream().filter(slot -> before.find(slot.name()).isEmpty()).count()
            - added().size();
    long changed = rewritten().size() + renamed;
    if (!added().isEmpty()) {
      return "+" + columns(added().size());
    }
    return dropped > 0 ? "−" + columns(dropped) : changed > 0 ? columns(changed) : "";
  }

  private static String columns(long count) {
    return Numerals.count(count, "column");
  }
}
