package dev.assay.app.window.editor;

import dev.assay.app.window.kit.Widgets;
import java.util.Optional;
import javafx.geometry.Bounds;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import org.fxmisc.richtext.CodeArea;

/**
 * Holds cards over the text. They are part of the window, so they show at once and keep no focus.
 */
final class Overlay extends Pane {
  private static final double EDGE = 6;

  private final CodeArea area;

  Overlay(CodeArea area) {
    this.area = area;
    setPickOnBounds(false);
    setMinSize(0, 0);
    setPrefSize(0, 0);
  }

  void add(Region card) {
    card.setManaged(false);
    card.setVisible(false);
    getChildren().add(Widgets.styled(card, "floating"));
  }

  /** Shows a card under the character at {@code offset}, or above it where there is no room. */
  void show(Region card, int offset) {
    area.layout();
    int start = Math.min(offset, area.getLength());
    boolean atLineEnd = start == area.getLength() || area.getText(start, start + 1).equals("\n");
    Optional<Bounds> anchor =
        (atLineEnd ? area.getCaretBounds() : area.getCharacterBoundsOnScreen(start, start + 1))
            .map(this::screenToLocal);
    card.setVisible(anchor.isPresent());
    anchor.ifPresent(bounds -> place(card, bounds));
  }

  private void place(Region card, Bounds anchor) {
    card.applyCss();
    double width = Math.min(Math.min(card.prefWidth(-1), card.maxWidth(-1)), getWidth() - 2 * EDGE);
    double height = card.prefHeight(width);
    boolean below = anchor.getMaxY() + height + EDGE <= getHeight() || anchor.getMinY() < height;
    card.resizeRelocate(
        Math.rint(Math.max(EDGE, Math.min(anchor.getMinX() - EDGE, getWidth() - width - EDGE))),
        Math.rint(below ? anchor.getMaxY() + 2 : anchor.getMinY() - height - 2),
        Math.ceil(width),
        Math.ceil(height));
    card.layout();
  }
}
