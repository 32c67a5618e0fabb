package dev.assay.app.window.kit;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.text.Font;

/** Fonts, colours and size. Java sets states; the style sheets paint them. */
public final class Theme {
  private static final double FONT_SIZE = 13;
  private static final List<String> FONTS =
      List.of(
          "Inter-Regular.otf",
          "Inter-Italic.otf",
          "Inter-SemiBold.otf",
          "JetBrainsMono-Regular.ttf");
  private static final List<String> SHEETS =
      List.of("shell.css", "editor.css", "grid.css", "panes.css", "authoring.css");

  private Theme() {}

  public static void install(Scene scene) {
    FONTS.forEach(Theme::load);
    SHEETS.forEach(sheet -> scene.getStylesheets().add(resource(sheet)));
  }

  // Given its address, JavaFX would not find a font in a folder whose name has a space.
  private static void load(String font) {
    try (InputStream in = URI.create(resource("fonts/" + font)).toURL().openStream()) {
      Font.loadFont(in, FONT_SIZE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void paint(Scene scene, boolean dark) {
    var colours = dark ? new PrimerDark() : new PrimerLight();
    Application.setUserAgentStylesheet(colours.getUserAgentStylesheet());
    Widgets.state(scene.getRoot(), "dark", dark);
  }

  /** Every size in the style sheets is relative to this one. */
  public static void zoom(Scene scene, int steps) {
    scene.getRoot().setStyle("-fx-font-size: " + (FONT_SIZE + steps) + "px");
  }

  private static String resource(String name) {
    return requireNonNull(Theme.class.getResource(name)).toExternalForm();
  }
}
