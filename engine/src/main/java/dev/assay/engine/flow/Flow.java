package dev.assay.engine.flow;

import dev.assay.engine.core.Failure;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a stage does to its rows. The preview, the debugger and a run all evaluate this one value.
 *
 * @param stops the source, each step, the types and the rules, in the order in which they act
 * @param typed the rows that reached the types, with their declared types
 * @param good the rows that pass, before masks and lineage
 * @param output the good rows as they are stored
 * @param reads the files behind the source, which know their malformed records
 * @param failures what is wrong with the parts that were left out
 */
public record Flow(
    Stage stage,
    List<Stop> stops,
    Table typed,
    Table good,
    Table output,
    List<Measure> measures,
    List<Guard> guards,
    List<Space.Read> reads,
    Map<String, Table> links,
    Outbound outbound,
    List<Failure> failures) {

  /** The same flow with more measures and failures. */
  public Flow and(List<Measure> moreMeasures, List<Failure> moreFailures) {
    return new Flow(
        stage,
        stops,
        typed,
        good,
        output,
        Stream.concat(measures.stream(), moreMeasures.stream()).toList(),
        guards,
        reads,
        links,
        outbound,
        Stream.concat(failures.stream(), moreFailures.stream()).toList());
  }

  public Table source() {
    return stops.getFirst().after();
  }

  public List<Split> splits() {
    return stops.stream().flatMap(stop -> stop.splits().stream()).toList();
  }

  /** Every row rule. One that is judged at several points stands once for each. */
  public List<Check> checks() {
    return splits().stream().flatMap(split -> split.checks().stream()).toList();
  }

  /** The rows in which a value did not convert at the types. */
  public Rows unreadable() {
    Space space = typed.space();
    List<Rows> failing =
        checks().stream()
            .filter(
                check ->
                    check.original() != null
                        && check.judged().rows().key().equals(typed.rows().key()))
            .map(Check::failures)
            .toList();
    return Rows.any(space, failing);
  }

  public List<Movement> movements() {
    return stops.stream().flatMap(stop -> stop.movements().stream()).toList();
  }

  /** Whether every step and rule could be bound. Otherwise the figures leave some out. */
  public boolean isComplete() {
    return stops.stream().allMatch(Stop::evaluable)
        && checks().stream().allMatch(check -> check.failing() != null)
        && measures.stream().allMatch(Measure::evaluable);
  }
}
