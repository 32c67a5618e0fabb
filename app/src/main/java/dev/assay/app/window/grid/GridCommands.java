package dev.assay.app.window.grid;

import static java.util.Objects.requireNonNull;

import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Modal;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Probe;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.inspect.Page;
import dev.assay.engine.inspect.PageMemory;
import dev.assay.engine.inspect.Pages;
import dev.assay.engine.inspect.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.geometry.Point2D;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.jspecify.annotations.Nullable;

/** What can be done to a column, a cell or a block of cells. */
final class GridCommands implements SheetInput.Requests {
  private static final long MOST_COPIED = 1_000_000;

  private final Workspace workspace;
  private final Modal modal;
  private final Sheet sheet;
  private final Pager pager;
  private final Runnable rearranged;
  private final Probe counting;
  private final Probe copying;
  private final ContextMenu menu = new ContextMenu();

  GridCommands(Workspace workspace, Modal modal, Sheet sheet, Pager pager, Runnable rearranged) {
    this.workspace = workspace;
    this.modal = modal;
    this.sheet = sheet;
    this.pager = pager;
    this.rearranged = rearranged;
    counting = workspace.live().probe();
    copying = workspace.live().probe();
  }

  /** Ascending, then descending, then in the file's order again. */
  @Override
  public void sort(Track column) {
    View.Sort now = workspace.browsing().view().get().sort();
    boolean first = now == null || !now.column().equals(column.name);
    sortBy(!first && requireNonNull(now).descending() ? null : new View.Sort(column.name, !first));
  }

  @Override
  public void menu(Track column, long row, Point2D onScreen) {
    String name = column.name;
    List<MenuItem> items = new ArrayList<>();
    pager
        .page()
        .at(row)
        .map(entry -> entry.cells().get(name))
        .ifPresent(cell -> items.addAll(ofCell(name, cell)));
    items.addAll(ofView(name));
    items.add(
        Widgets.menuItem(
            column.frozen ? "Unfreeze column" : "Freeze column", () -> freeze(column)));
    items.add(Widgets.menuItem("Widen column", () -> widen(column)));
    pager.loaded.get().stream()
        .flatMap(now -> now.in().columns().stream())
        .filter(known -> known.name().equals(name))
        .map(known -> new CellEdits(workspace, name, known.type().equals("text")))
        .forEach(edits -> items.addAll(edits.items(pager.page().at(row))));
    menu.getItems().setAll(items);
    menu.show(sheet.getScene().getWindow(), onScreen.getX(), onScreen.getY());
  }

  @Override
  public void copy(Selection block) {
    List<String> columns =
        sheet.geometry.tracks.subList(block.firstColumn(), block.lastColumn() + 1).stream()
            .map(track -> track.name)
            .toList();
    long rows = block.lastRow() - block.firstRow() + 1;
    if (rows * columns.size() > MOST_COPIED) {
      tell(
          "Up to " + Figures.count(MOST_COPIED) + " cells can be copied. Export the rows instead.");
      return;
    }
    pager
        .loaded
        .get()
        .ifPresent(
            now ->
                copying.ask(
                    now.in(),
                    in ->
                        Pages.read(
                                in,
                                now.listing(),
                                block.firstRow(),
                                (int) rows,
                                columns,
                                new PageMemory())
                            .tabSeparated(columns),
                    Widgets::copy,
                    this::tell));
  }

  private List<MenuItem> ofCell(String column, Page.Cell cell) {
    Set<Optional<String>> value = Set.of(Optional.ofNullable(cell.text()));
    return List.of(
        Widgets.menuItem("Copy", () -> sheet.selection.get().ifPresent(this::copy)),
        Widgets.menuItem(
            "Show only this value",
            () -> workspace.browsing().change(view -> view.filtered(column, value))),
        new SeparatorMenuItem());
  }

  private List<MenuItem> ofView(String column) {
    List<MenuItem> items = new ArrayList<>();
    items.add(Widgets.menuItem("Filter by value…", () -> filter(column)));
    items.add(Widgets.menuItem("Sort ascending", () -> sortBy(new View.Sort(column, false))));
    items.add(Widgets.menuItem("Sort descending", () -> sortBy(new View.Sort(column, true))));
    if (workspace.browsing().view().get().sort() != null) {
      items.add(Widgets.menuItem("Back to the file’s order", () -> sortBy(null)));
    }
    return items;
  }

  private void filter(String column) {
    pager
        .loaded
        .get()
        .ifPresent(now -> FacetCard.show(workspace, modal, counting, now.in(), column));
  }

  private void sortBy(View.@Nullable Sort sort) {
    workspace.browsing().change(view -> view.sorted(sort));
  }

  private void freeze(Track column) {
    column.frozen = !column.frozen;
    rearranged.run();
  }

  private void widen(Track column) {
    column.resize(column.width * 1.5);
    rearranged.run();
  }

  private void tell(String message) {
    workspace.notices().post("copy", Tone.WARNING, message);
  }
}
