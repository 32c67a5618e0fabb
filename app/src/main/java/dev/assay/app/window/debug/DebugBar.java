package dev.assay.app.window.debug;

import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Workspace;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** A button that starts the debugger, and in its place the controls while it is stopped. */
public final class DebugBar extends HBox {
  public DebugBar(Workspace workspace) {
    getStyleClass().addAll("line", "debug-bar");
    setMinWidth(USE_PREF_SIZE);
    Button start =
        Widgets.explained(
            Widgets.button("Debug", workspace.performing(Action.DEBUG)),
            "Step through the steps and rules (" + Action.DEBUG.keys() + ")");
    start.disableProperty().bind(workspace.actions().disabled(Action.DEBUG));
    Label place = Widgets.label("", "place");
    HBox controls =
        Widgets.row(
            "controls",
            place,
            control(workspace, Feather.ARROW_LEFT, Action.STEP_BACK),
            control(workspace, Feather.ARROW_RIGHT, Action.STEP_FORWARD),
            control(workspace, Feather.FAST_FORWARD, Action.DEBUG),
            control(workspace, Feather.LOG_IN, Action.RUN_TO_CARET),
            control(workspace, Feather.SQUARE, Action.STOP_DEBUGGING));
    getChildren().addAll(start, controls);
    workspace
        .debugger()
        .position()
        .subscribe(
            position -> {
              Widgets.show(start, position.isEmpty());
              Widgets.show(controls, position.isPresent());
              position.ifPresent(
                  at ->
                      place.setText(
                          at.point().id().title()
                              + " · "
                              + (at.index() + 1)
                              + " of "
                              + at.in().points().size()));
            });
  }

  private static Button control(Workspace workspace, Feather icon, Action action) {
    Button button = Widgets.iconButton(icon, action.hint(), workspace.performing(action));
    button.disableProperty().bind(workspace.actions().disabled(action));
    return button;
  }
}
