package dev.assay.app.window.flow;

import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Browsing;
import dev.assay.app.window.model.Effect;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** One figure of the strip, which opens its rows. */
final class Card extends Button {
  private final Region dot = Widgets.styled(new Region(), "dot");
  private final Label title = Widgets.label("", "title");
  private final Label figure = Widgets.label("", "strong", "figure");

  Card() {
    getStyleClass().addAll("flow-card", "toned");
    setGraphic(new VBox(Widgets.row("top", dot, title), figure));
    setMinWidth(USE_PREF_SIZE);
    Widgets.show(dot, false);
    Widgets.explained(this, "");
  }

  void show(String name, Effect effect, Browsing browsing) {
    title.setText(name);
    figure.setText(effect.figure());
    effect.tone().paint(this);
    getTooltip().setText(effect.help());
    setAccessibleText(name + ": " + effect.figure());
    setOnAction(_ -> browsing.open(effect.rows()));
    Widgets.state(this, "open", effect.rows().equals(browsing.view().get().subset()));
  }

  void mark(boolean breakpoint, boolean stopped) {
    Widgets.show(dot, breakpoint);
    Widgets.state(this, "stopped", stopped);
  }
}
