package dev.assay.app.window.grid;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Coalesced;
import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Modal;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Actions;
import dev.assay.app.window.model.Browsing;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.inspect.Listing;
import dev.assay.engine.inspect.Subset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.scene.control.TextField;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;

/** The grid: any of a stage's rows, with the cells that fail a rule marked. */
public final class RowsPane extends VBox {
  private final Workspace workspace;
  private final Tracks tracks = new Tracks();
  private final Pager pager;
  private final Summaries summaries;
  private final Cells cells;
  private final Sheet sheet;
  private final SheetInput input;
  private final StackPane notes = Widgets.styled(new StackPane(), "grid-notes");
  private final PauseTransition patience = new PauseTransition(Duration.millis(250));
  private boolean restoring;

  public RowsPane(Workspace workspace, Modal modal) {
    this.workspace = workspace;
    pager = new Pager(workspace, this::window, this::paged);
    summaries = new Summaries(workspace, this::summarized);
    cells = new Cells(pager, summaries);
    sheet = new Sheet(cells, this::viewChanged);
    input =
        new SheetInput(
            sheet, cells, new GridCommands(workspace, modal, sheet, pager, this::rearrange));
    notes.setPickOnBounds(false);
    notes.setMinSize(0, 0);
    getChildren()
        .addAll(new GridBar(workspace, pager), Widgets.growing(new StackPane(sheet, notes)));
    pager.loaded.subscribe((_, loaded) -> loaded.ifPresentOrElse(this::show, this::clear));
    sheet.selection.subscribe((_, _) -> selected());
    Coalesced note = new Coalesced(this::note);
    note.follow(
        pager.loaded,
        pager.failure,
        workspace.live().findings(),
        workspace.live().settled(),
        workspace.live().progress(),
        patience.statusProperty());
    pager.listing.subscribe(
        (_, busy) -> (busy ? (Runnable) patience::playFromStart : (Runnable) patience::stop).run());
    Actions actions = workspace.actions();
    Browsing browsing = workspace.browsing();
    actions.on(Action.FOCUS_GRID, sheet::requestFocus);
    actions.on(Action.GO_TO_ROW, () -> askForRow(modal), pager.loaded.map(Optional::isPresent));
    Map.of(
            Action.SHOW_ALL, Subset.Whole.ALL,
            Action.SHOW_GOOD, Subset.Whole.GOOD,
            Action.SHOW_QUARANTINED, Subset.Whole.QUARANTINED,
            Action.SHOW_NEWLY_QUARANTINED, Subset.Whole.NEWLY_QUARANTINED,
            Action.SHOW_RELEASED, Subset.Whole.RELEASED)
        .forEach((action, subset) -> actions.on(action, () -> browsing.open(subset)));
  }

  private void show(Pager.Loaded loaded) {
    Geometry geometry = sheet.geometry;
    Listing listing = loaded.listing();
    geometry.tracks = tracks.of(listing.columns());
    tracks.fit(loaded.page(), loaded.anew());
    geometry.rows = listing.size();
    long records =
        workspace.live().counted().get().map(in -> in.outcome().counts().source()).orElse(0L);
    geometry.digits = String.valueOf(records + 1).length();
    boolean tagged = !loaded.in().text().equals(workspace.live().baseline());
    boolean shifted = loaded.anew() || tagged != geometry.tagged;
    geometry.tagged = tagged;
    summaries.describe(loaded);
    int focus = geometry.tracks.stream().map(track -> track.focused).toList().indexOf(true);
    sheet.scrollTo(
        loaded.anew() ? loaded.top() : geometry.top,
        shifted ? sheet.scrolledToShow(focus) : geometry.scrolled);
    int kept =
        Math.min(
            sheet.selection.get().map(Selection::column).orElse(0), geometry.tracks.size() - 1);
    placeCursor(loaded, loaded.anew() && focus >= 0 ? focus : Math.max(0, kept));
  }

  private void placeCursor(Pager.Loaded loaded, int column) {
    boolean inView =
        loaded.cursor().isPresent()
            && (!loaded.anew() || loaded.page().at(loaded.cursor().getAsLong()).isPresent());
    restoring = true;
    sheet.selection.set(
        inView ? Optional.of(Selection.of(loaded.cursor().getAsLong(), column)) : Optional.empty());
    restoring = false;
    // Opening some rows also tells the story of the first, unless the debugger is following one.
    if (!inView
        && loaded.listing().size() > 0
        && (loaded.anew() || workspace.browsing().row().get().isEmpty())
        && workspace.debugger().followed().get().isEmpty()) {
      sheet.selection.set(Optional.of(Selection.of(sheet.geometry.top, column)));
    }
  }

  private void clear() {
    sheet.geometry.rows = 0;
    sheet.geometry.tracks = List.of();
    sheet.scrollTo(0, 0);
  }

  private void paged() {
    tracks.fit(pager.page(), false);
    sheet.draw();
    describeCursor();
  }

  private void summarized(String column) {
    sheet.geometry.tracks.stream()
        .filter(track -> track.name.equals(column))
        .forEach(
            track ->
                track.widen(
                    (track.type.length() + cells.heading(track).note().length()) * 0.45 + 2.6));
    sheet.draw();
  }

  private void rearrange() {
    sheet.geometry.tracks = tracks.inOrder();
    sheet.draw();
  }

  private Pager.Window window() {
    Geometry geometry = sheet.geometry;
    return new Pager.Window(
        geometry.top,
        geometry.rowsInView(),
        IntStream.of(geometry.positionsInView())
            .mapToObj(position -> geometry.tracks.get(position).name)
            .toList());
  }

  private void viewChanged() {
    pager.cover();
    summaries.want(window().columns());
  }

  private void selected() {
    if (!restoring) {
      sheet
          .selection
          .get()
          .flatMap(block -> pager.loaded.get().map(now -> now.listing().at(block.row())))
          .ifPresent(row -> workspace.browsing().row().set(Optional.of(row)));
    }
    describeCursor();
  }

  private void describeCursor() {
    sheet
        .selection
        .get()
        .filter(block -> block.column() < sheet.geometry.tracks.size())
        .ifPresent(
            block -> {
              Track column = sheet.geometry.tracks.get(block.column());
              sheet.setAccessibleText(
                  column.name
                      + ": "
                      + cells.cell(block.row(), column).help()
                      + "\n"
                      + cells.lead(block.row()).help());
            });
  }

  private void askForRow(Modal modal) {
    TextField number = Widgets.field("From 1 to " + Figures.count(sheet.geometry.rows));
    number
        .textProperty()
        .subscribe(
            (before, typed) -> {
              if (!typed.matches("[\\d,. ]{0,15}")) {
                Platform.runLater(() -> number.setText(before));
              }
            });
    Runnable go =
        () -> {
          sheet.requestFocus();
          input.select(
              Long.parseLong("0" + number.getText().replaceAll("\\D", "")) - 1,
              sheet.selection.get().map(Selection::column).orElse(0),
              false);
        };
    modal.ask(
        "Go to row",
        new VBox(
            8,
            Widgets.paragraph(
                number.getPromptText() + ", among the rows that the grid shows.", "muted"),
            number),
        new Choice("Go", go));
    number.requestFocus();
  }

  private void note() {
    boolean waiting = pager.listing.get() && patience.getStatus() != Animation.Status.RUNNING;
    notes.getChildren().setAll(GridNotes.of(workspace, pager, waiting).stream().toList());
    sheet.setVisible(pager.loaded.get().isPresent());
  }
}
