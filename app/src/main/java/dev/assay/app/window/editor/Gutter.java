package dev.assay.app.window.editor;

import dev.assay.app.window.kit.Widgets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;
import org.fxmisc.richtext.CodeArea;

/**
 * Line numbers, breakpoints and badges. A line's badges hang from its number, so they scroll with
 * it at no cost.
 */
final class Gutter implements IntFunction<Node> {
  private static final double FIRST_LINE_EMS = 1.7;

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

    private final Region dot = Widgets.styled(new Region(), "dot");
    private final Text number;
    private final List<Label> pills = new ArrayList<>();

    Margin(int line) {
      this.line = line;
      number = Widgets.styled(new Text(String.valueOf(line + 1)), "number");
      number.setTextOrigin(VPos.CENTER);

      getStyleClass().add("margin");
      getChildren().addAll(dot, number);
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
      Widgets.state(getParent(), "stopped", margins.stopped() == line);
      Widgets.state(getParent(), "banded", margins.bandStart() <= line && line < margins.bandEnd());
      List<Badge> wanted = margins.badges().getOrDefault(line, List.of());
      keepClear(wanted.stream().mapToInt(badge -> badge.text().length() + 2).sum());
      while (pills.size() > wanted.size()) {
        getChildren().remove(pills.removeLast());
      }
      while (pills.size() < wanted.size()) {
        pills.add(Widgets.explained(Widgets.label("", "badge", "toned"), ""));
        getChildren().add(pills.getLast());
      }
      for (int i = 0; i < wanted.size(); i++) {
        show(wanted.get(i), pills.get(i));
      }
    }

    // The line wraps before it reaches its badges. Few widths, so that it seldom wraps anew.
    private void keepClear(int characters) {
      Widgets.state(getParent(), "badged", characters > 0);
      Widgets.state(getParent(), "wide", characters > 5);
      Widgets.state(getParent(), "wider", characters > 11);
    }

    private void show(Badge badge, Label pill) {
      pill.setText(badge.text());
      pill.setAccessibleText(badge.help());
      pill.getTooltip().setText(badge.help());
      pill.setOnMousePressed(
          event -> {
            badge.open().run();
            event.consume();
          });
      pill.setOnMouseClicked(MouseEvent::consume);
      Widgets.state(badge.tone().paint(pill), "unsettled", !margins.settled());
    }

    @Override
    protected double computePrefHeight(double width) {
      return 0;
    }

    @Override
    protected void layoutChildren() {
      double middle = Math.min(getHeight(), number.getFont().getSize() * FIRST_LINE_EMS) / 2;

      dot.autosize();
      dot.relocate(snappedLeftInset(), Math.rint(middle - dot.getHeight() / 2));
      number.setX(
          Math.rint(getWidth() - snappedRightInset() - number.getLayoutBounds().getWidth()));
      number.setY(Math.rint(middle));
      double right = area.getWidth() - snappedLeftInset();
      for (Label pill : pills.reversed()) {
        pill.autosize();
        right -= pill.getWidth() + 2;
        pill.relocate(Math.rint(right), Math.rint(middle - pill.getHeight() / 2));
      }
    }
  }
}
