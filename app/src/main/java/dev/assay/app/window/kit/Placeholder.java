package dev.assay.app.window.kit;

import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Stands where there is nothing to show yet, and says what to do next. */
public final class Placeholder extends VBox {
  public Placeholder(Feather icon, String title, String advice, Choice... choices) {
    getStyleClass().add("placeholder-note");
    getChildren()
        .addAll(
            Widgets.icon(icon),
            Widgets.paragraph(title, "strong"),
            Widgets.paragraph(advice, "muted"));
    for (Choice choice : choices) {
      getChildren().add(Widgets.button(choice.label(), choice.action()));
    }
  }
}
