package dev.assay.engine.inspect;

import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Movement;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.rel.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Rows that leave the flow at one place, with the columns that they had there. */
record Exit(Table table, Fate fate) {
  static List<Exit> at(Stop stop) {
    List<Exit> exits = new ArrayList<>();
    stop.splits().forEach(split -> exits.add(new Exit(split.quarantined(), Fate.QUARANTINED)));
    for (Movement movement : stop.movements()) {
      if (movement.effect() != Movement.Effect.RESHAPED) {
        Fate fate =
            movement.effect() == Movement.Effect.FILTERED ? Fate.FILTERED : Fate.DEDUPLICATED;
        exits.add(new Exit(movement.before().only(movement.removed()), fate));
      }
    }
    return exits;
  }

  /** All of a flow's, the good rows last. No row is good while a step or a rule is left out. */
  static List<Exit> of(Flow flow) {
    return Stream.concat(
            flow.stops().stream().flatMap(stop -> at(stop).stream()),
            Stream.of(new Exit(flow.good(), Fate.ofSurvivors(flow))))
        .toList();
  }
}
