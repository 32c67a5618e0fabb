package dev.assay.engine.inspect;

import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.flow.Split;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import java.time.Duration;
import java.util.Optional;

/**
 * The figures at one of the debugger's points.
 *
 * @param failing for a rule, the rows that fail it among those that are left
 * @param took how long its work took when it was last done; empty where it has none of its own
 */
public record Standing(
    long before,
    long after,
    long removed,
    long changed,
    long failing,
    String sql,
    Optional<Duration> took) {
  public static Standing of(Inspection in, Point point) {
    Evaluator evaluator = in.evaluator();
    long removed =
        point.stop().kind() == Stop.Kind.SOURCE
            ? in.flow().reads().stream().mapToLong(read -> read.batch().malformed()).sum()
            : point.exits().stream().mapToLong(exit -> evaluator.count(exit.table().rows())).sum();
    return new Standing(
        evaluator.count(point.before().rows())
            + (point.stop().kind() == Stop.Kind.SOURCE ? removed : 0),
        evaluator.count(point.after().rows()),
        removed,
        evaluator.count(Scope.changed(in.flow(), point)),
        point.isRule()
            ? evaluator.count(point.before().rows().and(Split.failures(point.checks())))
            : 0,
        PointSql.of(in.flow(), point),
        took(evaluator, point));
  }

  private static Optional<Duration> took(Evaluator evaluator, Point point) {
    Table after = point.after();
    if (point.stop().kind() == Stop.Kind.SOURCE
        || !Inspection.same(point.before().space(), after.space())) {
      return evaluator.timeToStore(after.space(), after.space().terms());
    }
    if (point.stop().kind() == Stop.Kind.TYPES) {
      return point.rewritten().isEmpty()
          ? Optional.empty()
          : evaluator.timeToStore(
              after.space(), point.rewritten().keySet().stream().map(Slot::term).toList());
    }
    return PointSql.work(point).stream()
        .flatMap(rows -> evaluator.timeToFind(rows).stream())
        .reduce(Duration::plus);
  }
}
