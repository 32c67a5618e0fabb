package dev.assay.engine.live;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.tally.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known about one revision of a contract. A revision gives several, each knowing more, and
 * the last is {@link State#EXACT} or {@link State#FAILED}.
 *
 * @param stage null where the text has no usable stage
 * @param outcomes the figures, by stage in running order; none before they are counted
 * @param saved the same stage's figures under the saved text, once they are known
 * @param took since the revision was submitted
 * @param asOf the databases among its sources were asked no earlier than this
 */
public record Snapshot(
    long revision,
    State state,
    Plan plan,
    @Nullable Stage stage,
    @Nullable Flow flow,
    List<Outcome> outcomes,
    @Nullable Outcome saved,
    List<Diagnostic> diagnostics,
    Duration took,
    Instant asOf) {

  /** How far the work on a revision has come. */
  public enum State {
    /** The text is compiled, and no data has been looked at. */
    COMPILED,
    /** The flow is bound to a large source's first rows, none of which is judged yet. */
    OPENED,
    /** The figures are those of a large source's first rows, while it loads. */
    SAMPLE,
    /** The flow is bound and its rows are loaded, so that visible rows can be marked. */
    COUNTING,
    /** The figures are those of all rows. They leave out the parts that cannot be evaluated. */
    EXACT,
    /** There are no figures; the diagnostics say why. */
    FAILED
  }

  public Optional<Outcome> outcome() {
    return outcomes.stream()
        .filter(outcome -> stage != null && outcome.flow().stage().name().equals(stage.name()))
        .findFirst();
  }

  public boolean isFinal() {
    return state == State.EXACT || state == State.FAILED;
  }

  /** Whether the figures are exact, and nothing of the contract was left out of them. */
  public boolean isWhole() {
    return state == State.EXACT
        && !plan.hasErrors()
        && outcomes.stream()
            .allMatch(
                outcome -> outcome.flow().isComplete() && outcome.flow().failures().isEmpty());
  }
}
