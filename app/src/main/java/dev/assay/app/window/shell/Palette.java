package dev.assay.app.window.shell;

import dev.assay.app.window.kit.Modal;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Finds a command by any of its words. */
final class Palette extends VBox {
  private final TextField query = Widgets.field("Type a command");
  private final ListView<Action> matches = new ListView<>();

  private Palette(List<Action> available, Consumer<Action> chosen) {
    getStyleClass().add("palette");
    getChildren().addAll(query, matches);
    StackPane.setAlignment(this, Pos.TOP_CENTER);
    matches.setFocusTraversable(false);
    matches.setPlaceholder(Widgets.label("No command has these words.", "muted"));
    matches.setCellFactory(_ -> new Entry());
    Runnable choose =
        () -> Optional.ofNullable(matches.getSelectionModel().getSelectedItem()).ifPresent(chosen);
    matches.setOnMouseClicked(_ -> choose.run());
    query.setOnAction(_ -> choose.run());
    query.addEventFilter(KeyEvent.KEY_PRESSED, this::move);
    query
        .textProperty()
        .subscribe(
            words -> {
              matches
                  .getItems()
                  .setAll(available.stream().filter(action -> has(action, words)).toList());
              matches.getSelectionModel().selectFirst();
            });
  }

  static void show(Modal modal, List<Action> available, Consumer<Action> perform) {
    Palette palette =
        new Palette(available, action -> modal.closeThen(() -> perform.accept(action)));
    modal.show(palette, palette.query);
  }

  private static boolean has(Action action, String words) {
    String name = (action.menu() + " " + action.label()).toLowerCase(Locale.ROOT);
    return Stream.of(words.toLowerCase(Locale.ROOT).split(" ", -1)).allMatch(name::contains);
  }

  private void move(KeyEvent event) {
    if (event.getCode() == KeyCode.DOWN || event.getCode() == KeyCode.UP) {
      int step = event.getCode() == KeyCode.DOWN ? 1 : -1;
      int next =
          Math.floorMod(
              matches.getSelectionModel().getSelectedIndex() + step,
              Math.max(1, matches.getItems().size()));
      matches.getSelectionModel().select(next);
      matches.scrollTo(Math.max(0, next - 5));
      event.consume();
    }
  }

  private static final class Entry extends ListCell<Action> {
    @Override
    protected void updateItem(@Nullable Action action, boolean empty) {
      super.updateItem(action, empty);
      setAccessibleText(action == null ? null : action.label());
      setGraphic(
          action == null
              ? null
              : Widgets.row(
                  "entry",
                  Widgets.label(action.menu(), "muted", "group"),
                  Widgets.label(action.label()),
                  Widgets.spacer(),
                  Widgets.label(action.keys(), "muted")));
    }
  }
}
