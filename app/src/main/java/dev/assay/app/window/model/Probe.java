package dev.assay.app.window.model;

import dev.assay.engine.core.Job;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.inspect.Inspection;
import dev.assay.engine.live.Preview;
import dev.assay.engine.tally.Outcome;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.animation.PauseTransition;
import javafx.util.Duration;

/** Asks questions about evaluated rows in the background. A newer question cancels the older. */
public final class Probe {
  private final Lane lane;
  private final Preview preview;
  private final PauseTransition pause = new PauseTransition(Duration.millis(200));

  Probe(Lane lane, Preview preview) {
    this.lane = lane;
    this.preview = preview;
  }

  public <T> Job ask(
      Evaluated about,
      Function<Inspection, T> question,
      Consumer<T> answered,
      Consumer<String> failed) {
    pause.stop();
    Outcome saved = about.snapshot().saved();
    return lane.submit(
        job -> {
          try (Evaluator evaluator = preview.evaluator(job)) {
            return question.apply(
                new Inspection(evaluator, about.flow(), saved == null ? null : saved.flow()));
          }
        },
        answered,
        failed);
  }

  /** For answers that can wait: between two keystrokes, the cores belong to the counts. */
  public <T> void askWhenIdle(
      Evaluated about,
      Function<Inspection, T> question,
      Consumer<T> answered,
      Consumer<String> failed) {
    lane.cancel();
    pause.setOnFinished(_ -> ask(about, question, answered, failed));
    pause.playFromStart();
  }

  public void cancel() {
    pause.stop();
    lane.cancel();
  }

  public boolean isBusy() {
    return lane.isBusy();
  }
}
