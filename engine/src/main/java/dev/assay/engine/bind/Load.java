package dev.assay.engine.bind;

import dev.assay.engine.flow.Flow;
import dev.assay.engine.increment.Portion;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.stored.Recheck;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stage bound to its rows.
 *
 * @param flow empty where there is nothing to read
 * @param recheck set where the rows come from the quarantine
 */
public record Load(
    Stage stage, Mode mode, Optional<Flow> flow, Portion portion, @Nullable Recheck recheck) {
  Load with(Flow other) {
    return new Load(stage, mode, Optional.of(other), portion, recheck);
  }
}
