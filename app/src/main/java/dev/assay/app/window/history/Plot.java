package dev.assay.app.window.history;

import dev.assay.app.window.kit.Widgets;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Circle;
import javafx.scene.shape.Polyline;
import javafx.util.Duration;

/** Bars and lines over a row of runs. Heights are shares of the plot, from 0 to 1. */
final class Plot extends Pane {
  private static final double WIDEST_BAR = 22;
  private static final double DOT = 2.5;

  private final int slots;
  private final List<Runnable> placings = new ArrayList<>();

  Plot(int slots) {
    this.slots = slots;
    getStyleClass().add("plot");
  }

  void bar(int slot, double share, String style) {
    Region bar = add(Widgets.styled(new Region(), style));
    placings.add(
        () -> {
          double width = Math.min(WIDEST_BAR, 0.75 * getWidth() / slots);
          // One bad row in millions is not none.
          double height = share == 0 ? 0 : Math.max(1.5, share * room());
          bar.resizeRelocate(centre(slot) - width / 2, getHeight() - height, width, height);
        });
  }

  void line(List<Double> shares, String style) {
    Polyline line = add(Widgets.styled(new Polyline(), "trend", style));
    List<Circle> dots =
        shares.stream().map(_ -> add(Widgets.styled(new Circle(DOT), "spot", style))).toList();
    placings.add(
        () -> {
          line.getPoints().clear();
          for (int slot = 0; slot < slots; slot++) {
            double y = getHeight() - shares.get(slot) * room();
            line.getPoints().addAll(centre(slot), y);
            dots.get(slot).setCenterX(centre(slot));
            dots.get(slot).setCenterY(y);
          }
        });
  }

  /** Gives a run's whole column its figures, and something to do on a click. */
  void explain(int slot, String text, Runnable action) {
    Region column = add(Widgets.styled(new Region(), "slot"));
    Tooltip tip = new Tooltip(text);
    tip.setShowDelay(Duration.millis(100));
    Tooltip.install(column, tip);
    column.setAccessibleText(text);
    column.setOnMouseClicked(_ -> action.run());
    placings.add(
        () -> column.resizeRelocate(slot * getWidth() / slots, 0, getWidth() / slots, getHeight()));
  }

  @Override
  protected void layoutChildren() {
    placings.forEach(Runnable::run);
  }

  private <T extends Node> T add(T node) {
    node.setManaged(false);
    getChildren().add(node);
    return node;
  }

  private double centre(int slot) {
    return (slot + 0.5) * getWidth() / slots;
  }

  private double room() {
    return getHeight() - 2 * DOT;
  }
}
