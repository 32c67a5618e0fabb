package dev.assay.app.window.grid;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Modal;
import dev.assay.app.window.kit.Values;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Probe;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.inspect.Facet;
import dev.assay.engine.inspect.View;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Lists a column's values with their counts, to choose those that pass. */
final class FacetCard extends VBox {
  private static final int MOST = 200;

  private final TextField part = Widgets.field("Search the values");
  private final ListView<Facet> list = new ListView<>();
  private final Label note = Widgets.label("", "muted");
  private final Set<Optional<String>> chosen;

  private FacetCard(Workspace workspace, Probe probe, Evaluated in, String column) {
    View view = workspace.browsing().view().get();
    chosen = new LinkedHashSet<>(view.filters().getOrDefault(column, Set.of()));
    getStyleClass().add("facet");
    getChildren().addAll(part, list, note);
    list.setAccessibleText("Values of " + column);
    list.setCellFactory(_ -> new Entry());
    list.setPlaceholder(new Label());
    list.setOnMouseClicked(_ -> toggle());
    list.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.SPACE) {
            toggle();
            event.consume();
          }
        });
    part.textProperty()
        .subscribe(
            text -> {
              note.setText("Counting…");
              probe.ask(
                  in,
                  inspection -> Facet.of(inspection, view, column, text, MOST),
                  this::show,
                  note::setText);
            });
  }

  static void show(Workspace workspace, Modal modal, Probe probe, Evaluated in, String column) {
    FacetCard card = new FacetCard(workspace, probe, in, column);
    modal.ask(
        "Filter " + column + " by value",
        card,
        new Choice(
            "Apply",
            () ->
                workspace
                    .browsing()
                    .change(view -> view.filtered(column, Set.copyOf(card.chosen)))));
    card.part.requestFocus();
  }

  private void show(List<Facet> facets) {
    list.getItems().setAll(facets);
    note.setText(
        facets.size() == MOST
            ? "The " + MOST + " most common. Search for others."
            : Figures.count(facets.size(), "value") + ". With none ticked, all pass.");
  }

  private void toggle() {
    Facet facet = list.getSelectionModel().getSelectedItem();
    if (facet != null && !chosen.remove(facet.value())) {
      chosen.add(facet.value());
    }
    list.refresh();
  }

  private final class Entry extends ListCell<Facet> {
    @Override
    protected void updateItem(@Nullable Facet facet, boolean empty) {
      super.updateItem(facet, empty);
      setPrefWidth(0);
      setGraphic(null);
      if (facet != null) {
        CheckBox box = new CheckBox(Values.visible(facet.value().orElse(null)));
        box.setMnemonicParsing(false);
        box.setSelected(chosen.contains(facet.value()));
        box.setMouseTransparent(true);
        box.setFocusTraversable(false);
        setGraphic(
            Widgets.row(
                "entry",
                box,
                Widgets.spacer(),
                Widgets.whole(Widgets.label(Figures.count(facet.rows()), "muted"))));
      }
    }
  }
}
