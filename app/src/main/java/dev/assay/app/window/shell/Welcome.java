package dev.assay.app.window.shell;

import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Actions;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The first screen: the ways to a contract. */
final class Welcome extends ScrollPane {
  Welcome(Actions actions, List<Path> recent, Consumer<Path> open, Consumer<Sample> trySample) {
    VBox start =
        Widgets.column(
            "section",
            Widgets.label("Start", "caption"),
            card(
                Feather.FILE_PLUS,
                "Start from a data file",
                "CSV, Excel, JSON or Parquet. Assay writes a first contract for it.",
                () -> actions.perform(Action.START_FROM_DATA)),
            card(
                Feather.FOLDER,
                "Open a contract",
                "A YAML file that says what good rows look like, and where they go.",
                () -> actions.perform(Action.OPEN)));
    VBox samples = Widgets.column("section", Widgets.label("Try a sample", "caption"));
    for (Sample sample : Sample.values()) {

      samples
          .getChildren()
          .add(card(sample.icon, sample.title, sample.description, () -> trySample.accept(sample)));
    }
    VBox page =
        Widgets.column(
            "page",
            Widgets.column(
                "masthead",
                Widgets.label("Assay", "brand"),
                Widgets.label(
                    "Write a rule, and see the rows that it stops: on the whole file, while you type.",
                    "muted")),
            Widgets.row("sections", start, samples));
    if (!recent.isEmpty()) {
      page.getChildren().add(recentFiles(recent, open));
    }
    page.getChildren()
        .add(
            Widgets.label(
                "Drop a file anywhere to open it. "
                    + Action.PALETTE.keys()
                    + " lists every command.",
                "muted"));
    setContent(new StackPane(page));
    setFitToWidth(true);
    setFitToHeight(true);
    getStyleClass().add("welcome");
  }

  private static Node recentFiles(List<Path> recent, Consumer<Path> open) {
    VBox list = Widgets.column("recent", Widgets.label("Recent", "caption"));
    for (Path file : recent) {
      Label folder = Widgets.label(String.valueOf(file.getParent()), "muted");
      folder.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
      Hyperlink name = Widgets.link(String.valueOf(file.getFileName()), () -> open.accept(file));
      list.getChildren().add(Widgets.row("file", Widgets.whole(name), folder));
    }
    return list;
  }

  private static Button card(Feather icon, String title, String description, Runnable action) {
    Button card = Widgets.button("", action, "start-card");
    card.setAccessibleText(title + ". " + description);
    card.setGraphic(
        Widgets.row(
            "content",
            Widgets.icon(icon),
            Widgets.column(
                "words", Widgets.label(title, "strong"), Widgets.paragraph(description, "muted"))));
    return card;
  }
}
