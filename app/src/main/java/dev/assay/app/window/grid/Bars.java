package dev.assay.app.window.grid;

import dev.assay.app.window.kit.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import javafx.scene.layout.Region;
import javafx.scene.shape.SVGPath;

/** A header's histogram, drawn as two shapes however many bars it has. */
final class Bars extends Region {
  private final SVGPath all = Widgets.styled(new SVGPath(), "all");
  private final SVGPath failing = Widgets.styled(new SVGPath(), "failing");
  private List<Content.Bar> bars = List.of();

  Bars() {
    getStyleClass().add("bars");
    getChildren().addAll(all, failing);
    getChildren().forEach(shape -> shape.setManaged(false));
  }

  void show(List<Content.Bar> next) {
    if (!next.equals(bars)) {
      bars = next;
      requestLayout();
    }
  }

  Optional<Content.Bar> at(double x) {
    int index = (int) Math.floor(x / pitch());
    return index >= 0 && index < bars.size() ? Optional.of(bars.get(index)) : Optional.empty();
  }

  @Override
  protected void layoutChildren() {
    all.setContent(outline(Content.Bar::rows));
    failing.setContent(outline(Content.Bar::failing));
  }

  private double pitch() {
    return getWidth() / Math.max(bars.size(), 4);
  }

  // A bar that holds any row is at least two pixels high, or one bad row would not show.
  private String outline(ToLongFunction<Content.Bar> rows) {
    double tallest = (double) bars.stream().mapToLong(Content.Bar::rows).max().orElse(1);
    StringBuilder path = new StringBuilder();
    for (int i = 0; i < bars.size(); i++) {
      long count = rows.applyAsLong(bars.get(i));
      if (count > 0) {
        long height = Math.max(2, Math.round(getHeight() * count / tallest));
        path.append('M')
            .append(Math.round(i * pitch()))
            .append(' ')
            .append(Math.round(getHeight()));
        path.append('v').append(-height).append('H').append(Math.round((i + 1) * pitch()) - 1);
        path.append('v').append(height).append('Z');
      }
    }
    return path.toString();
  }
}
