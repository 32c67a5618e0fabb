package dev.assay.app.window.shell;

import dev.assay.app.window.kit.Theme;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Actions;
import dev.assay.app.window.model.Settings;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** The window's size, theme and zoom, as the user last left them. */
final class Frame {
  private static final int LEAST_ZOOM = -3;
  private static final int MOST_ZOOM = 9;

  private final Stage stage;
  private final Scene scene;
  private final Settings settings;

  Frame(Stage stage, Parent root, Settings settings, Actions actions) {
    this.stage = stage;
    this.settings = settings;
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    scene =
        new Scene(
            root,
            Math.min(settings.number("width", 1440), screen.getWidth()),
            Math.min(settings.number("height", 900), screen.getHeight()));
    stage.setScene(scene);
    stage.setMinWidth(800);
    stage.setMinHeight(520);
    stage.setMaximized(settings.flag("maximized", screen.getHeight() < 950));
    Theme.install(scene);
    Theme.paint(scene, isDark());
    Theme.zoom(scene, zoom());
    actions.on(Action.TOGGLE_THEME, this::toggleTheme);
    actions.on(Action.ZOOM_IN, () -> zoomTo(zoom() + 1));
    actions.on(Action.ZOOM_OUT, () -> zoomTo(zoom() - 1));
    actions.on(Action.ZOOM_RESET, () -> zoomTo(0));
  }

  void remember() {
    settings.put("maximized", stage.isMaximized());
    if (!stage.isMaximized()) {
      settings.put("width", scene.getWidth());
      settings.put("height", scene.getHeight());
    }
    settings.store();
  }

  private boolean isDark() {
    return settings.flag("dark", Platform.getPreferences().getColorScheme() == ColorScheme.DARK);
  }

  private void toggleTheme() {
    settings.put("dark", !isDark());
    Theme.paint(scene, isDark());
    remember();
  }

  private int zoom() {
    return Math.clamp((int) settings.number("zoom", 0), LEAST_ZOOM, MOST_ZOOM);
  }

  private void zoomTo(int steps) {
    settings.put("zoom", steps);
    Theme.zoom(scene, zoom());
    remember();
  }
}
