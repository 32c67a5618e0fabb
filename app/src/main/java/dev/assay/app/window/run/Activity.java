package dev.assay.app.window.run;

import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Lane;
import dev.assay.app.window.model.Live;
import dev.assay.engine.core.Job;
import java.util.function.Function;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.util.Duration;

/** Shows a run or an export while it goes on, with a way to cancel it. */
final class Activity extends HBox {
  final BooleanProperty busy = new SimpleBooleanProperty();

  private final Lane lane;
  private final Lane asking;
  private final Label doing = Widgets.label("", "muted");
  private final ProgressBar bar = new ProgressBar(0);
  private final Timeline clock = new Timeline(new KeyFrame(Duration.millis(200), _ -> ask()));
  private Job job = new Job();

  Activity(Live live) {
    lane = live.lane();
    asking = live.lane();
    getStyleClass().addAll("line", "activity");
    getChildren().addAll(doing, bar, Widgets.button("Cancel", this::cancel));
    clock.setCycleCount(Animation.INDEFINITE);
    busy.subscribe(on -> Widgets.show(this, on));
  }

  /**
   * {@code start} hands the work to a background thread, and calls {@link #end} when it is over.
   */
  void begin(String name, Function<Lane, Job> start) {
    busy.set(true);
    doing.setText(name);
    bar.setProgress(0);
    job = start.apply(lane);
    clock.play();
  }

  void end() {
    clock.stop();
    asking.cancel();
    busy.set(false);
  }

  /** The work goes on until it has cleaned up, and then reports. */
  void cancel() {
    job.cancel();
    doing.setText("Cancelling…");
  }

  boolean wasCancelled() {
    return job.isCancelled();
  }

  private void ask() {
    Job watched = job;
    asking.submit(
        _ -> watched.progress(),
        progress -> {
          if (!progress.activity().isEmpty() && !watched.isCancelled()) {
            doing.setText(progress.activity());
            bar.setProgress(Math.max(0, progress.fraction()));
          }
        },
        _ -> {});
  }
}
