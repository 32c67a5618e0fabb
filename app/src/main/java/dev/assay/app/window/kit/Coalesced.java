package dev.assay.app.window.kit;

import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;

/**
 * Work for the FX thread that is done once, however often it is asked for in the meantime. It is
 * done as soon as the thread is free, and at the latest before the next frame.
 */
public final class Coalesced {
  private final Runnable work;
  private final AnimationTimer nextFrame =
      new AnimationTimer() {
        @Override
        public void handle(long now) {
          run();
        }
      };
  private boolean asked;

  public Coalesced(Runnable work) {
    this.work = work;
  }

  public void ask() {
    if (!asked) {
      asked = true;
      nextFrame.start();
      Platform.runLater(this::run);
    }
  }

  /** Asks now, and whenever one of the values changes. */
  public void follow(ObservableValue<?>... values) {
    for (ObservableValue<?> value : values) {
      value.addListener((_, _, _) -> ask());
    }
    ask();
  }

  private void run() {
    if (asked) {
      asked = false;
      nextFrame.stop();
      work.run();
    }
  }
}
