package dev.assay.app.window.grid;

import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.draft.Suggestion;
import dev.assay.engine.edit.Edits;
import dev.assay.engine.edit.Snippet;
import dev.assay.engine.inspect.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** The menu items that write a step, a rule or a test from a column or a cell. */
record CellEdits(Workspace workspace, String column, boolean text) {
  private static final List<String> TYPES =
      List.of("string", "integer", "float", "boolean", "date", "timestamp");

  /** {@code row} is empty for the column's header. */
  List<MenuItem> items(Optional<Page.Entry> row) {
    List<MenuItem> items =
        new ArrayList<>(
            List.of(
                new SeparatorMenuItem(),
                Widgets.menuItem(
                    "Add a rule on " + column, () -> workspace.revising().addRule(column)),
                item("Require a value", edits -> edits.require(column)),
                declaring(),
                item("Trim spaces", edits -> edits.trim(column)),
                cleaning()));
    row.map(this::ofCell).ifPresent(items::addAll);
    return items;
  }

  private MenuItem declaring() {
    Menu menu = new Menu("Declare its type");
    TYPES.forEach(type -> menu.getItems().add(item(type, edits -> edits.declare(column, type))));
    return menu;
  }

  private MenuItem cleaning() {
    Menu menu = new Menu("Clean");
    if (text) {
      menu.getItems()
          .addAll(
              item("Make lower case", Suggestion.step("lower", column)),
              item("Make upper case", Suggestion.step("upper", column)));
    }
    menu.getItems()
        .addAll(
            item("Keep one row of each value", Suggestion.step("deduplicate", column)),
            item("Drop the column", Suggestion.step("drop", column)));
    return menu;
  }

  private List<MenuItem> ofCell(Page.Entry row) {
    List<MenuItem> items = new ArrayList<>();
    Page.Cell cell = row.cells().get(column);
    String value = cell == null ? null : cell.text();
    if (cell != null && value != null) {
      if (!cell.unreadable()) {
        items.add(item("Quarantine rows with this value", Suggestion.refusing(column, value)));
        items.add(item("Filter out rows with this value", Suggestion.filtering(column, value)));
      }
      if (text || cell.unreadable()) {
        items.add(item("Replace this value…", Suggestion.replacing(column, value)));
      }
    }
    items.add(
        Widgets.menuItem(
            "Pin as a test",
            () -> {
              workspace.browsing().row().set(Optional.of(row.id()));
              workspace.actions().perform(Action.PIN_TEST);
            }));
    return items;
  }

  private MenuItem item(String label, Function<Edits, Snippet> edit) {
    return Widgets.menuItem(label, () -> workspace.revising().edit(edit));
  }
}
