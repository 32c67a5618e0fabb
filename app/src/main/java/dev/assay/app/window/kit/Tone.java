package dev.assay.app.window.kit;

import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.Label;
import org.kordamp.ikonli.feather.Feather;

/** What a colour means. The style sheets give each a text, a background and a border colour. */
public enum Tone {
  NEUTRAL,
  ACCENT,
  SUCCESS,
  WARNING,
  DANGER;

  private final String state = name().toLowerCase(Locale.ROOT);

  public <T extends Node> T paint(T node) {
    for (Tone tone : values()) {
      Widgets.state(node, tone.state, tone == this);
    }
    return node;
  }

  public Node icon(Feather icon) {
    return paint(Widgets.styled(Widgets.icon(icon), "toned"));
  }

  public Label badge(String text) {
    return paint(Widgets.label(text, "badge", "toned"));
  }
}
