package dev.assay.app.window.grid;

import atlantafx.base.controls.CustomTextField;
import dev.assay.app.window.kit.Coalesced;
import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Values;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Browsing;
import dev.assay.app.window.model.Words;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.inspect.Subset;
import dev.assay.engine.inspect.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** Says which rows the grid shows, and changes that. */
final class GridBar extends HBox {
  private static final List<Subset> USUAL =
      List.of(Subset.Whole.ALL, Subset.Whole.GOOD, Subset.Whole.QUARANTINED);

  private final Browsing browsing;
  private final Pager pager;
  private final HBox chips = Widgets.growing(Widgets.row("chips"));
  private final List<ToggleButton> pool = new ArrayList<>();
  private final CustomTextField search = Widgets.field("Find a value or row");
  private int used;

  GridBar(Workspace workspace, Pager pager) {
    this.pager = pager;
    browsing = workspace.browsing();
    getStyleClass().addAll("line", "grid-bar");

    getChildren().addAll(chips, search);
    search.setLeft(Widgets.icon(Feather.SEARCH));
    PauseTransition typing = new PauseTransition(Duration.millis(250));
    Runnable find = () -> browsing.search(search.getText().strip());
    typing.setOnFinished(_ -> find.run());
    search
        .textProperty()
        .subscribe(
            (_, text) -> {
              if (!text.strip().equals(browsing.view().get().search())) {
                typing.playFromStart();
              }
            });
    search.setOnAction(
        _ -> {
          typing.stop();
          find.run();
        });
    search.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            search.clear();
          } else if (event.getCode() == KeyCode.DOWN) {
            workspace.actions().perform(Action.FOCUS_GRID);
          }
        });
    browsing
        .view()
        .map(View::search)
        .subscribe(
            (_, text) -> {
              if (text.isEmpty() && typing.getStatus() != Animation.Status.RUNNING) {
                search.clear();
              }
            });
    workspace
        .actions()
        .on(
            Action.SEARCH_ROWS,
            () -> {
              search.requestFocus();
              search.selectAll();
            });
    new Coalesced(this::refresh).follow(browsing.view(), pager.loaded);
  }

  private void refresh() {
    View view = browsing.view().get();
    Optional<Pager.Loaded> loaded =
        pager.loaded.get().filter(now -> now.listing().view().equals(view));
    String count =
        loaded
            .map(
                now ->
                    " · " + Figures.count(now.listing().size()) + (now.in().isSample() ? "+" : ""))
            .orElse("");
    used = 0;
    for (Subset subset : USUAL) {
      boolean on = subset.equals(view.subset());
      chip(Words.subset(subset) + (on ? count : ""), on, false, () -> browsing.show(subset));
    }
    if (!USUAL.contains(view.subset())) {
      chip(Words.subset(view.subset()) + count, true, true, () -> browsing.show(Subset.Whole.ALL));
    }
    view.filters()
        .forEach(
            (column, values) ->
                chip(
                    filter(column, values),
                    true,
                    true,
                    () -> browsing.change(now -> now.filtered(column, Set.of()))));
    if (loaded.filter(now -> now.listing().isWholeMatch()).isPresent()) {
      chip(
          "Match parts too",
          false,
          false,
          () -> browsing.change(now -> now.searching(now.search(), true)));
    }
    pool.subList(used, pool.size()).forEach(chip -> Widgets.show(chip, false));
  }

  private static String filter(String column, Set<Optional<String>> values) {
    return column
        + (values.size() == 1
            ? " is " + Values.quoted(values.iterator().next().orElse(null))
            : " is one of " + values.size());
  }

  // The chips are kept, since this runs on every keystroke and one of them may have the keyboard.
  private void chip(String text, boolean on, boolean removable, Runnable action) {
    if (used == pool.size()) {
      ToggleButton chip = Widgets.styled(new ToggleButton(), "chip");
      chip.setMnemonicParsing(false);
      chip.setGraphic(Widgets.icon(Feather.X));
      chip.setMinWidth(used < USUAL.size() ? USE_PREF_SIZE : USE_COMPUTED_SIZE);
      chip.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
      pool.add(chip);
      chips.getChildren().add(chip);
    }
    ToggleButton chip = pool.get(used++);
    Widgets.show(chip, true);
    chip.setText(text);
    chip.setSelected(on);
    chip.setContentDisplay(removable ? ContentDisplay.RIGHT : ContentDisplay.TEXT_ONLY);
    chip.setOnAction(
        _ -> {
          action.run();
          refresh();
        });
  }
}
