package dev.assay.app.window.profile;

import dev.assay.app.window.kit.Coalesced;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Probe;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.draft.ColumnReview;
import java.util.List;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** The columns, and what the chosen one holds in all rows. It works only while it is on show. */
public final class ProfilePane extends HBox {
  private final Workspace workspace;
  private final Probe probe;
  private final ListView<String> columns = new ListView<>();
  private final ScrollPane detail = Widgets.growing(Widgets.scrolling(Widgets.label("")));
  private @Nullable ColumnReview shown;

  public ProfilePane(Workspace workspace) {
    this.workspace = workspace;
    probe = workspace.live().probe();
    getStyleClass().add("profile-pane");
    columns.setAccessibleText("Columns");
    columns.setCellFactory(_ -> new ColumnCell());
    getChildren().addAll(columns, detail);
    new Coalesced(this::refresh)
        .follow(
            workspace.live().counted(),
            workspace.live().settled(),
            sceneProperty(),
            columns.getSelectionModel().selectedItemProperty());
  }

  private void refresh() {
    probe.cancel();
    if (getScene() == null) {
      return;
    }
    // Figures that may no longer hold are greyed, and their suggestions cannot be taken.
    detail.setDisable(shown != null);
    Evaluated in = workspace.live().exact().orElse(null);
    if (in == null) {
      if (shown == null) {
        say("The profile comes once all rows are counted.");
      }
      return;
    }
    String column = choose(ColumnReview.columns(in.flow()));
    if (column == null) {
      say("The source has no columns.");
    } else if (shown != null && shown.profile().name().equals(column)) {
      probe.askWhenIdle(
          in, inspection -> ColumnReview.of(inspection, column), this::show, this::say);
    } else {
      say("Counting the values of " + column + "…");
      probe.ask(in, inspection -> ColumnReview.of(inspection, column), this::show, this::say);
    }
  }

  private @Nullable String choose(List<String> names) {
    if (!names.equals(columns.getItems())) {
      String chosen = columns.getSelectionModel().getSelectedItem();
      columns.getItems().setAll(names);
      columns.getSelectionModel().select(Math.max(0, columns.getItems().indexOf(chosen)));
    }
    return columns.getSelectionModel().getSelectedItem();
  }

  private void show(ColumnReview review) {
    shown = review;
    detail.setDisable(false);
    detail.setContent(
        new ColumnView(review, suggestion -> workspace.revising().edit(suggestion.edit())));
  }

  private void say(String text) {
    shown = null;
    detail.setDisable(false);
    detail.setContent(Widgets.column("column-view", Widgets.paragraph(text, "muted")));
  }

  /** A long name is cut short, where a plain cell would make the list scroll sideways. */
  private static final class ColumnCell extends ListCell<String> {
    @Override
    protected void updateItem(@Nullable String name, boolean empty) {
      super.updateItem(name, empty);
      setPrefWidth(0);
      setText(name);
    }
  }
}
