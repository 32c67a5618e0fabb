package dev.assay.app.window.profile;

import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.engine.draft.ColumnReview;
import dev.assay.engine.draft.Suggestion;
import dev.assay.engine.inspect.Distribution;
import dev.assay.engine.profile.ColumnProfile;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** One column's figures, suggested rules and charts. */
final class ColumnView extends VBox {
  private static final int COMMON_VALUES = 8;
  private static final int HISTOGRAM_HEIGHT = 56;

  ColumnView(ColumnReview review, Consumer<Suggestion> take) {
    ColumnProfile profile = review.profile();
    getStyleClass().add("column-view");
    getChildren().add(Widgets.paragraph(summary(review), "muted"));
    review.suggestions().forEach(suggestion -> getChildren().add(offer(suggestion, take)));
    if (!review.bins().isEmpty()) {
      getChildren().add(histogram(review.bins()));
    }
    if (profile.least() != null && profile.greatest() != null) {
      getChildren()
          .add(
              Widgets.row(
                  "range",
                  Widgets.label("from " + oneLine(profile.least()), "muted"),
                  Widgets.spacer(),
                  Widgets.label("to " + oneLine(profile.greatest()), "muted")));
    }
    shares("Common values", profile.notable(COMMON_VALUES), profile.filled());
    shares(
        "Shapes: A is a capital, a a small letter, 9 a digit", profile.shapes(), profile.filled());
  }

  private static String summary(ColumnReview review) {
    ColumnProfile profile = review.profile();
    long empty = profile.nulls() + profile.blank();
    return review.type()
        + " · "
        + Figures.count(profile.rows(), "row")
        + " · "
        + Figures.count(profile.distinct())
        + " distinct · "
        + Figures.count(empty)
        + (review.type().equals("text") ? " empty" : " empty or unreadable")
        + (empty == 0 ? "" : " (" + Figures.percent(empty, profile.rows()) + ")");
  }

  private static Node offer(Suggestion suggestion, Consumer<Suggestion> take) {
    Node add = Widgets.button("Add", () -> take.accept(suggestion), "small");
    add.setAccessibleText("Add to the contract: " + suggestion.label());
    Label effect =
        Widgets.whole(
            Widgets.label(suggestion.effect(), suggestion.rows() == 0 ? "muted" : "toned"));
    return Widgets.row(
        "suggestion",
        add,
        Widgets.paragraph(suggestion.label()),
        Widgets.spacer(),
        suggestion.rows() == 0 ? effect : Tone.DANGER.paint(effect));
  }

  private static Node histogram(List<Distribution.Bin> bins) {
    long tallest = bins.stream().mapToLong(Distribution.Bin::rows).max().orElse(1);
    HBox chart = Widgets.styled(new HBox(), "histogram");
    for (Distribution.Bin bin : bins) {
      StackPane bar =
          Widgets.growing(
              new StackPane(
                  upright(bin.rows(), tallest, "fill"),
                  upright(bin.failing(), tallest, "failing")));
      String help =
          bin.label()
              + ": "
              + Figures.count(bin.rows(), "row")
              + (bin.failing() == 0 ? "" : ", " + Figures.count(bin.failing()) + " failing");
      bar.setAccessibleText(help);
      Tooltip.install(bar, new Tooltip(help));
      chart.getChildren().add(bar);
    }
    return chart;
  }

  private static Region upright(long rows, long tallest, String style) {
    Region bar = Widgets.styled(new Region(), style);
    double height = rows == 0 ? 0 : Math.max(2, (double) HISTOGRAM_HEIGHT * rows / tallest);
    bar.setMinHeight(height);
    bar.setMaxHeight(height);
    return bar;
  }

  private void shares(String title, List<ColumnProfile.Share> shares, long whole) {
    if (!shares.isEmpty()) {
      getChildren().add(Widgets.paragraph(title, "section"));
    }
    for (ColumnProfile.Share share : shares) {
      Region fill = Widgets.styled(new Region(), "fill");
      StackPane track = Widgets.growing(Widgets.styled(new StackPane(fill), "track"));
      fill.maxWidthProperty()
          .bind(
              track
                  .widthProperty()
                  .map(width -> Math.max(2, width.doubleValue() * share.rows() / whole)));
      getChildren()
          .add(
              Widgets.row(
                  "share",
                  Widgets.label(oneLine(share.label()), "value"),
                  track,
                  Widgets.label(Figures.count(share.rows()), "times", "muted")));
    }
  }

  /** Quotes make spaces at the ends visible. */
  private static String oneLine(String value) {
    String text = value.substring(0, Math.min(value.length(), 200)).replaceAll("\\R", "↵");
    return text.isEmpty() || !text.equals(text.strip()) ? "“" + text + "”" : text;
  }
}
