package dev.assay.app.window.model;

import java.util.EnumMap;
import java.util.Map;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;

/** Who carries out each action, and whether it makes sense now. */
public final class Actions {
  private record Handler(Runnable work, ObservableValue<Boolean> enabled) {}

  private final Map<Action, Handler> handlers = new EnumMap<>(Action.class);

  public void on(Action action, Runnable work) {
    on(action, work, new SimpleBooleanProperty(true));
  }

  public void on(Action action, Runnable work, ObservableValue<Boolean> enabled) {
    handlers.put(action, new Handler(work, enabled));
  }

  public boolean handles(Action action) {
    return handlers.containsKey(action);
  }

  public ObservableValue<Boolean> enabled(Action action) {
    Handler handler = handlers.get(action);
    return handler == null ? new SimpleBooleanProperty(false) : handler.enabled();
  }

  public ObservableValue<Boolean> disabled(Action action) {
    return enabled(action).map(enabled -> !enabled);
  }

  public void perform(Action action) {
    Handler handler = handlers.get(action);
    if (handler != null && handler.enabled().getValue()) {
      handler.work().run();
    }
  }
}
