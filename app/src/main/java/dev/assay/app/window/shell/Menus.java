package dev.assay.app.window.shell;

import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Actions;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** The menu bar, whose items go to the window or else to the tab in front. */
final class Menus extends MenuBar {
  private final Actions window;
  private final ObservableValue<Actions> front;

  Menus(Actions window, ObservableValue<Actions> front) {
    this.window = window;
    this.front = front;
    setUseSystemMenuBar(true);
    setMinWidth(USE_PREF_SIZE);
    for (Action action : Action.values()) {
      if (getMenus().isEmpty() || !getMenus().getLast().getText().equals("_" + action.menu())) {
        getMenus().add(new Menu("_" + action.menu()));
      }
      List<MenuItem> items = getMenus().getLast().getItems();
      if (action.startsGroup()) {
        items.add(new SeparatorMenuItem());
      }
      MenuItem item = Widgets.menuItem(action.label(), () -> perform(action));
      action.shortcut().ifPresent(item::setAccelerator);
      item.disableProperty()
          .bind(front.flatMap(_ -> owner(action).enabled(action)).map(enabled -> !enabled));
      items.add(item);
    }
  }

  List<Action> available() {
    return Stream.of(Action.values())
        .filter(action -> action != Action.PALETTE && owner(action).enabled(action).getValue())
        .toList();
  }

  void perform(Action action) {
    owner(action).perform(action);
  }

  private Actions owner(Action action) {
    return window.handles(action) ? window : front.getValue();
  }
}
