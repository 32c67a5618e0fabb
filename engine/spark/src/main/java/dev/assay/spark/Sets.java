package dev.assay.spark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Movement;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.rel.Rows;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Set algebra over atoms, which are the sets that a condition or a query gives. */
final class Sets {
  private Sets() {}

  static Collection<Rows> atoms(Collection<Rows> sets) {
    Map<String, Rows> seen = new LinkedHashMap<>();
    sets.forEach(set -> visit(set, seen));
    return seen.values().stream()
        .filter(set -> set instanceof Rows.Where || set instanceof Rows.Selected)
        .toList();
  }

  /** {@code tests} has SQL for each atom by its key, which is never null. */
  static String condition(Rows rows, Map<String, String> tests) {
    return condition(rows, tests, new HashSet<>());
  }

  /**
   * Which of some kinds of row are in a set, given which are in each atom. It adds what it finds to
   * {@code known}.
   */
  static BitSet members(Rows rows, Map<String, BitSet> known, int kinds) {
    BitSet members = known.get(rows.key());
    if (members != null) {
      return members;
    }
    members = new BitSet();
    switch (rows) {
      case Rows.Any any ->
          any.sets().stream().map(set -> members(set, known, kinds)).forEach(members::or);
      case Rows.Narrowed narrowed -> {
        members.or(members(narrowed.from(), known, kinds));
        BitSet other = members(narrowed.other(), known, kinds);
        if (narrowed.inside()) {
          members.and(other);
        } else {
          members.andNot(other);
        }
      }
      case Rows.All _ -> members.set(0, kinds);
      case Rows.Where _, Rows.Selected _ ->
          throw new IllegalArgumentException("An atom was not counted.");
    }
    known.put(rows.key(), members);
    return members;
  }

  /**
   * {@code inside} holds the sets that the row is known to be in. Each step names the rows before
   * it several times, so without that the SQL would double with every step.
   */
  private static String condition(Rows rows, Map<String, String> tests, Set<String> inside) {
    if (inside.contains(rows.key())) {
      return "true";
    }
    String sql =
        switch (rows) {
          case Rows.All _ -> "true";
          case Rows.Where _, Rows.Selected _ -> requireNonNull(tests.get(rows.key()));
          case Rows.Any any ->
              any.isNone()
                  ? "false"
                  : any.sets().stream()
                      .map(set -> condition(set, tests, new HashSet<>(inside)))
                      .collect(joining(" OR ", "(", ")"));
          case Rows.Narrowed narrowed -> {
            String from = condition(narrowed.from(), tests, inside);
            String other =
                narrowed.inside()
                    ? condition(narrowed.other(), tests, inside)
                    : "(NOT " + condition(narrowed.other(), tests, new HashSet<>(inside)) + ")";
            yield from.equals("true") ? other : "(" + from + " AND " + other + ")";
          }
        };
    inside.add(rows.key());
    return sql;
  }

  private static void visit(Rows rows, Map<String, Rows> seen) {
    if (seen.putIfAbsent(rows.key(), rows) != null) {
      return;
    }
    if (rows instanceof Rows.Any any) {
      any.sets().forEach(set -> visit(set, seen));
    } else if (rows instanceof Rows.Narrowed narrowed) {
      visit(narrowed.from(), seen);
      visit(narrowed.other(), seen);
    }
  }

  /** The sets that a flow's figures are counts of. */
  static List<Rows> of(Stop stop) {
    return Stream.concat(
            stop.splits().stream().flatMap(split -> split.checks().stream()).map(Check::failures),
            Stream.concat(
                stop.movements().stream().map(Movement::after), Stream.of(stop.after().rows())))
        .toList();
  }
}
