package dev.assay.app.window.editor;

import dev.assay.app.window.kit.Widgets;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;
import org.fxmisc.richtext.CodeArea;
import org.jspecify.annotations.Nullable;

/**
 * Line numbers, breakpoints and badges. A line's badge and band hang from its number, so they
 * scroll with it at no cost.
 */
final class Gutter implements IntFunction<Node> {
  private final CodeArea area;
  private final IntConsumer toggleBreakpoint;
  private final Set<Margin> inView = new HashSet<>();
  private Margins margins = Margins.NONE;

  Gutter(CodeArea area, IntConsumer toggleBreakpoint) {
    this.area = area;
    this.toggleBreakpoint = toggleBreakpoint;
    area.widthProperty().subscribe(() -> inView.forEach(Margin::requestLayout));
  }

  void show(Margins next) {
    margins = next;
    inView.forEach(Margin::refresh);
  }

  @Override
  public Node apply(int line) {
    return new Margin(line);
  }

  private final class Margin extends Region {
    private final int line;
    private final Region band = Widgets.styled(new Region(), "band");
    private final Region dot = Widgets.styled(new Region(), "dot");
    private final Text number;
    private @Nullable Label badge;

    Margin(int line) {
      this.line = line;
      number = Widgets.styled(new Text(String.valueOf(line + 1)), "number");
      number.setTextOrigin(VPos.CENTER);
      band.setMouseTransparent(true);
      getStyleClass().add("margin");
      getChildren().addAll(band, dot, number);
      setPickOnBounds(false);
      setOnMousePressed(
          event -> {
            toggleBreakpoint.accept(line);
            event.consume();
          });
      sceneProperty()
          .subscribe(
              (_, scene) -> {
                if (scene == null) {
                  inView.remove(this);
                } else {
                  inView.add(this);
                  refresh();
                }
              });
    }

    void refresh() {
      Widgets.state(this, "breakable", margins.breakable().contains(line));
      Widgets.state(this, "breakpoint", margins.breakpoints().contains(line));
      Widgets.state(this, "stopped", margins.stopped() == line);
      Widgets.state(this, "banded", margins.bandStart() <= line && line < margins.bandEnd());
      Margins.Badge wanted = margins.badges().get(line);
      if (wanted == null) {
        getChildren().remove(badge);
        badge = null;
        return;
      }
      if (badge == null) {
        badge = Widgets.explained(Widgets.label("", "badge", "toned"), "");
        getChildren().add(badge);
      }
      badge.setText(wanted.text());
      badge.setAccessibleText(wanted.help());
      badge.getTooltip().setText(wanted.help());
      badge.setOnMousePressed(
          event -> {
            wanted.open().run();
            event.consume();
          });
      Widgets.state(wanted.tone().paint(badge), "unsettled", !wanted.settled());
    }

    @Override
    protected double computePrefHeight(double width) {
      return 0;
    }

    @Override
    protected void layoutChildren() {
      double middle = getHeight() / 2;
      band.resizeRelocate(0, 0, area.getWidth(), getHeight());
      dot.autosize();
      dot.relocate(snappedLeftInset(), Math.rint(middle - dot.getHeight() / 2));
      number.setX(
          Math.rint(getWidth() - snappedRightInset() - number.getLayoutBounds().getWidth()));
      number.setY(Math.rint(middle));
      if (badge != null) {
        badge.autosize();
        badge.relocate(
            Math.rint(area.getWidth() - badge.getWidth() - snappedLeftInset()),
            Math.rint(middle - badge.getHeight() / 2));
      }
    }
  }
}
