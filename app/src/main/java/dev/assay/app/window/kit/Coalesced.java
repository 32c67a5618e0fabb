package dev.assay.app.window.kit;

import javafx.application.Platform;
import javafx.beans.value.ObservableValue;

/** Work for the FX thread that is done once, however often it is asked for in the meantime. */
public final class Coalesced {
  private final Runnable work;
  private boolean asked;

  public Coalesced(Runnable work) {
    this.work = work;
  }

  public void ask() {
    if (!asked) {
      asked = true;
      Platform.runLater(
          () -> {
            asked = false;
            work.run();
          });
    }
  }

  /** Asks now, and whenever one of the values changes. */
  public void follow(ObservableValue<?>... values) {
    for (ObservableValue<?> value : values) {
      value.addListener((_, _, _) -> ask());
    }
    ask();
  }
}
