package dev.assay.app.window.grid;

import dev.assay.app.window.kit.Figures;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.control.Tooltip;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.util.Duration;

/** The sheet's keyboard, mouse and wheel. */
final class SheetInput {
  /** What the user can ask of the rows behind the sheet. */
  interface Requests {
    void sort(Track column);

    /** For a header where {@code row} is -1, else for a cell. */
    void menu(Track column, long row, Point2D onScreen);

    void copy(Selection block);
  }

  private static final double GRIP = 5;
  private static final KeyCombination COPY = KeyCombination.valueOf("Shortcut+C");
  private static final KeyCombination ALL = KeyCombination.valueOf("Shortcut+A");

  private final Sheet sheet;
  private final Geometry geometry;
  private final Content content;
  private final Requests requests;
  private final Tooltip tip = new Tooltip();
  private final PauseTransition resting = new PauseTransition(Duration.millis(500));
  private int resized = -1;
  private boolean selecting;
  private double wheel;

  SheetInput(Sheet sheet, Content content, Requests requests) {
    this.sheet = sheet;
    this.content = content;
    this.requests = requests;
    geometry = sheet.geometry;
    sheet.setOnKeyPressed(this::key);
    sheet.addEventFilter(ScrollEvent.SCROLL, this::wheel);
    sheet.setOnMousePressed(this::press);
    sheet.setOnMouseDragged(this::drag);
    sheet.setOnMouseClicked(this::click);
    sheet.setOnMouseMoved(this::hover);
    sheet.setOnMouseExited(_ -> hideTip());
    sheet.setOnContextMenuRequested(this::contextMenu);
  }

  void select(long row, int column, boolean extend) {
    if (geometry.rows > 0 && !geometry.tracks.isEmpty()) {
      long toRow = Math.clamp(row, 0, geometry.rows - 1);
      int toColumn = Math.clamp(column, 0, geometry.tracks.size() - 1);
      sheet.reveal(toRow, toColumn);
      sheet.selection.set(Optional.of(current().movedTo(toRow, toColumn, extend)));
    }
  }

  private Selection current() {
    return sheet.selection.get().orElse(Selection.of(geometry.top, 0));
  }

  private void key(KeyEvent event) {
    hideTip();
    Selection now = current();
    long row = now.row();
    int column = now.column();
    boolean far = event.isShortcutDown();
    // The first arrow key only shows where the keyboard is.
    int step = sheet.selection.get().isPresent() ? 1 : 0;
    int reach = far ? Integer.MAX_VALUE / 2 : step;
    boolean extend = event.isShiftDown();
    if (COPY.match(event)) {
      sheet.selection.get().ifPresent(requests::copy);
    } else if (ALL.match(event) && geometry.rows > 0) {
      sheet.selection.set(
          Optional.of(new Selection(geometry.rows - 1, geometry.tracks.size() - 1, 0, 0)));
    } else if (event.isAltDown() || (far && event.getCode().name().startsWith("PAGE"))) {
      return;
    } else {
      switch (event.getCode()) {
        case UP -> select(far ? 0 : row - step, column, extend);
        case DOWN -> select(far ? geometry.rows : row + step, column, extend);
        case LEFT -> select(row, column - reach, extend);
        case RIGHT -> select(row, column + reach, extend);
        case PAGE_UP -> select(row - geometry.page(), column, extend);
        case PAGE_DOWN -> select(row + geometry.page(), column, extend);
        case HOME -> select(far ? 0 : row, 0, extend);
        case END ->
            select(far ? geometry.rows : row, far ? column : geometry.tracks.size(), extend);
        case ENTER -> menuAtCursor();
        default -> {
          return;
        }
      }
    }
    event.consume();
  }

  private void wheel(ScrollEvent event) {
    hideTip();
    wheel -= event.getDeltaY() * 2 / geometry.rowHeight();
    long rows = (long) wheel;
    wheel -= (double) rows;
    sheet.scrollTo(geometry.top + rows, geometry.scrolled - event.getDeltaX() * 2);
    event.consume();
  }

  private void press(MouseEvent event) {
    hideTip();
    sheet.requestFocus();
    resized = edgeAt(event);
    long row = geometry.rowAt(event.getY());
    int position = geometry.positionAt(event.getX());
    selecting = !inHeader(event.getY()) && row < geometry.rows;
    if (!selecting
        || (event.isSecondaryButtonDown()
            && sheet.selection.get().filter(block -> block.contains(row, position)).isPresent())) {
      return;
    }
    if (position < 0) {
      long anchor = event.isShiftDown() ? current().anchorRow() : row;
      sheet.selection.set(Optional.of(new Selection(anchor, geometry.tracks.size() - 1, row, 0)));
    } else {
      select(row, position, event.isShiftDown());
    }
  }

  private void drag(MouseEvent event) {
    if (resized >= 0) {
      geometry.tracks.get(resized).resize((event.getX() - geometry.left(resized)) / geometry.em);
      sheet.draw();
    } else if (selecting && event.isPrimaryButtonDown()) {
      select(geometry.rowAt(event.getY()), geometry.positionAt(event.getX()), true);
    }
  }

  private void click(MouseEvent event) {
    int position = geometry.positionAt(event.getX());
    if (event.getButton() != MouseButton.PRIMARY
        || !inHeader(event.getY())
        || resized >= 0
        || !isColumn(position)) {
      return;
    }
    Track track = geometry.tracks.get(position);
    if (event.getX() > geometry.right(position) - 2.2 * geometry.em
        && event.getY() < 2.2 * geometry.em) {
      requests.menu(track, -1, new Point2D(event.getScreenX(), event.getScreenY()));
    } else {
      requests.sort(track);
    }
  }

  private void contextMenu(ContextMenuEvent event) {
    int position = geometry.positionAt(event.getX());
    long row = inHeader(event.getY()) ? -1 : geometry.rowAt(event.getY());
    if (event.isKeyboardTrigger()) {
      menuAtCursor();
    } else if (isColumn(position)) {
      requests.menu(
          geometry.tracks.get(position),
          row < geometry.rows ? row : -1,
          new Point2D(event.getScreenX(), event.getScreenY()));
    }
    event.consume();
  }

  private void menuAtCursor() {
    Selection now = current();
    if (isColumn(now.column())) {
      sheet.reveal(now.row(), now.column());
      requests.menu(
          geometry.tracks.get(now.column()),
          now.row() < geometry.rows ? now.row() : -1,
          sheet.localToScreen(geometry.left(now.column()), geometry.y(now.row() + 1)));
    }
  }

  private void hover(MouseEvent event) {
    sheet.setCursor(edgeAt(event) >= 0 ? Cursor.H_RESIZE : Cursor.DEFAULT);
    hideTip();
    resting.setOnFinished(
        _ -> {
          tip.setText(helpAt(event));
          if (!tip.getText().isEmpty() && sheet.getScene() != null) {
            tip.show(sheet, event.getScreenX() + 10, event.getScreenY() + 16);
          }
        });
    resting.playFromStart();
  }

  private String helpAt(MouseEvent event) {
    int position = geometry.positionAt(event.getX());
    long row = geometry.rowAt(event.getY());
    if (inHeader(event.getY())) {
      return isColumn(position) ? headerHelp(geometry.tracks.get(position), event) : "";
    }
    if (row >= geometry.rows || position >= geometry.tracks.size()) {
      return "";
    }
    return position < 0
        ? content.lead(row).help()
        : content.cell(row, geometry.tracks.get(position)).help();
  }

  private String headerHelp(Track track, MouseEvent event) {
    return sheet
        .node(track)
        .flatMap(column -> column.barAt(event.getSceneX(), event.getSceneY()))
        .map(
            bar ->
                bar.label()
                    + ": "
                    + Figures.count(bar.rows(), "row")
                    + (bar.failing() > 0 ? ", " + Figures.count(bar.failing()) + " failing" : ""))
        .orElse(track.name + "\nClick to sort. Right-click to filter, freeze or add a rule.");
  }

  private void hideTip() {
    resting.stop();
    tip.hide();
  }

  private int edgeAt(MouseEvent event) {
    int position = geometry.positionAt(event.getX() - GRIP);
    return inHeader(event.getY())
            && isColumn(position)
            && Math.abs(geometry.right(position) - event.getX()) <= GRIP
        ? position
        : -1;
  }

  private boolean inHeader(double y) {
    return y < geometry.headerHeight();
  }

  private boolean isColumn(int position) {
    return position >= 0 && position < geometry.tracks.size();
  }
}
