package dev.assay.app.window.editor;

import dev.assay.app.window.kit.Widgets;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.AccessibleAttribute;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A short list under the caret, steered from the editor's keys: completions or quick fixes. */
final class PickList extends VBox {
  /** One line of the list. */
  record Entry(String label, String kind, String help, Runnable pick) {}

  private static final int LINES = 8;

  private final Overlay overlay;
  private final List<Line> lines = Stream.generate(Line::new).limit(LINES).toList();
  private final Label help = Widgets.paragraph("", "help");
  private List<Entry> entries = List.of();
  private int first;
  private int selected;
  private int anchor;

  PickList(Overlay overlay) {
    this.overlay = overlay;
    getStyleClass().add("pick-list");
    getChildren().addAll(lines);
    getChildren().add(help);
    setOnScroll(
        event ->
            select(
                Math.clamp(
                    selected - (int) Math.signum(event.getDeltaY()), 0, entries.size() - 1)));
    overlay.add(this);
  }

  void offer(List<Entry> offered, int offset) {
    if (offered.isEmpty()) {
      hide();
    } else {
      entries = offered;
      anchor = offset;
      first = 0;
      select(0);
    }
  }

  void hide() {
    setVisible(false);
  }

  /** Whether the key was meant for the list. */
  boolean handle(KeyEvent event) {
    if (!isVisible()) {
      return false;
    }
    switch (event.getCode()) {
      case DOWN -> select((selected + 1) % entries.size());
      case UP -> select(Math.floorMod(selected - 1, entries.size()));
      case ENTER, TAB -> pick(selected);
      case ESCAPE -> hide();
      default -> {
        if (event.getCode().isNavigationKey()) {
          hide();
        }
        return false;
      }
    }
    return true;
  }

  private void pick(int index) {
    hide();
    entries.get(index).pick().run();
  }

  private void select(int index) {
    selected = index;
    first = Math.clamp(first, index - LINES + 1, index);
    for (int line = 0; line < LINES; line++) {
      lines.get(line).show(first + line);
    }
    help.setText(entries.get(index).help());
    Widgets.show(help, !help.getText().isEmpty());
    overlay.show(this, anchor);
    lines.get(index - first).label.notifyAccessibleAttributeChanged(AccessibleAttribute.TEXT);
  }

  private final class Line extends HBox {
    private final Label label = Widgets.label("", "pick");
    private final Label kind = Widgets.whole(Widgets.label("", "muted", "kind"));

    Line() {
      getStyleClass().addAll("line", "entry");
      getChildren().addAll(label, Widgets.spacer(), kind);
    }

    void show(int index) {
      Widgets.show(this, index < entries.size());
      if (index < entries.size()) {
        label.setText(entries.get(index).label());
        kind.setText(entries.get(index).kind());
        Widgets.state(this, "selected", index == selected);
        setOnMousePressed(_ -> pick(index));
      }
    }
  }
}
