package dev.assay.app.window.editor;

import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import javafx.animation.PauseTransition;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.VBox;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.event.MouseOverTextEvent;

/** Explains the text under a resting pointer, and stays while the pointer moves onto its links. */
final class HoverCard extends VBox {
  private final Overlay overlay;
  private final IntFunction<List<Node>> content;
  private final PauseTransition leaving = new PauseTransition(javafx.util.Duration.millis(350));

  HoverCard(CodeArea area, Overlay overlay, IntFunction<List<Node>> content) {
    this.overlay = overlay;
    this.content = content;
    getStyleClass().add("hover-card");
    overlay.add(this);
    area.setMouseOverTextDelay(Duration.ofMillis(450));
    area.addEventHandler(
        MouseOverTextEvent.MOUSE_OVER_TEXT_BEGIN, event -> explain(event.getCharacterIndex()));
    area.addEventHandler(MouseOverTextEvent.MOUSE_OVER_TEXT_END, _ -> leaving.playFromStart());
    area.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> hide());
    area.addEventFilter(ScrollEvent.SCROLL, _ -> hide());
    area.addEventFilter(KeyEvent.KEY_PRESSED, _ -> hide());
    addEventHandler(ActionEvent.ACTION, _ -> hide());
    setOnMouseExited(_ -> leaving.playFromStart());
    leaving.setOnFinished(_ -> setVisible(isVisible() && isHover()));
  }

  void explain(int offset) {
    show(content.apply(offset), offset);
  }

  void show(List<Node> lines, int offset) {
    leaving.stop();
    getChildren().setAll(lines);
    if (getChildren().isEmpty()) {
      hide();
    } else {
      overlay.show(this, offset);
    }
  }

  void hide() {
    setVisible(false);
  }
}
