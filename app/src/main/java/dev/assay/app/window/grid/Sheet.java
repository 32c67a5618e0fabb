package dev.assay.app.window.grid;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.assay.app.window.kit.Widgets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.SVGPath;

/** Draws the rows and columns in view, with scroll bars of its own over all of them. */
final class Sheet extends Region {
  final Geometry geometry = new Geometry();
  final ObjectProperty<Optional<Selection>> selection =
      new SimpleObjectProperty<>(Optional.empty());

  private final Content content;
  private final Runnable viewChanged;
  private final Label corner = Widgets.label("Line", "strong", "corner");
  private final Region headerBack = part("header-back");
  private final Region rowBand = part("row-band");
  private final Region range = part("range");
  private final Region cursor = part("cursor");
  private final Region frozenEdge = part("frozen-edge");
  private final SVGPath rules = Widgets.styled(new SVGPath(), "rules");
  private final Pane fixed = new Pane();
  private final Pane scrolling = new Pane();
  private final Rectangle scrollingClip = new Rectangle();
  private final Rectangle clip = new Rectangle();
  private final ScrollBar down = new ScrollBar();
  private final ScrollBar across = new ScrollBar();
  private final List<LeadNode> leads = new ArrayList<>();
  private final Map<Track, ColumnNode> columns = new HashMap<>();
  private final Deque<ColumnNode> spare = new ArrayDeque<>();
  private boolean drawing;

  /** {@code viewChanged} is told whenever other rows or columns may have come into view. */
  Sheet(Content content, Runnable viewChanged) {
    this.content = content;
    this.viewChanged = viewChanged;
    getStyleClass().add("sheet");
    setFocusTraversable(true);
    setAccessibleRole(AccessibleRole.TEXT);
    setAccessibleRoleDescription("grid");
    setAccessibleText("Rows");
    setMinSize(0, 0);
    setClip(clip);
    scrolling.setClip(scrollingClip);
    down.setOrientation(Orientation.VERTICAL);
    getChildren()
        .addAll(
            rowBand,
            rules,
            headerBack,
            corner,
            scrolling,
            fixed,
            range,
            cursor,
            frozenEdge,
            down,
            across);
    getChildren().forEach(child -> child.setManaged(false));
    List.of(fixed, scrolling).forEach(pane -> pane.setPickOnBounds(false));
    down.valueProperty().subscribe(() -> scrollTo(Math.round(down.getValue()), geometry.scrolled));
    across.valueProperty().subscribe(() -> scrollTo(geometry.top, across.getValue()));
    corner.fontProperty().subscribe(this::requestLayout);
    selection.subscribe(this::drawSelection);
  }

  void scrollTo(long top, double scrolled) {
    if (!drawing) {
      geometry.top = top;
      geometry.scrolled = Math.rint(scrolled);
      draw();
    }
  }

  /** Scrolls no further than it takes to show a cell. */
  void reveal(long row, int position) {
    long top = Math.clamp(geometry.top, row - geometry.page() + 1, row);
    scrollTo(top, scrolledToShow(position));
  }

  double scrolledToShow(int position) {
    if (position < 0
        || position >= geometry.tracks.size()
        || geometry.tracks.get(position).frozen) {
      return geometry.scrolled;
    }
    double overRight = Math.max(0, geometry.right(position) - geometry.width);
    // Whole columns go out of view, so that no header is left cut in half.
    int first =
        overRight == 0
            ? position
            : Math.min(position, geometry.positionAt(geometry.frozenWidth() + overRight) + 1);
    double shift = geometry.left(first) - geometry.frozenWidth();
    return geometry.scrolled + (overRight == 0 ? Math.min(0, shift) : shift);
  }

  Optional<ColumnNode> node(Track track) {
    return Optional.ofNullable(columns.get(track));
  }

  /** Shows what the geometry and the content now say. */
  void draw() {
    drawing = true;
    geometry.top = Math.clamp(geometry.top, 0, geometry.lastTop());
    geometry.scrolled = Math.clamp(geometry.scrolled, 0, geometry.mostScrolled());
    drawFrame();
    drawLeads();
    drawColumns();
    drawSelection();
    drawScrollBars();
    drawing = false;
    viewChanged.run();
  }

  @Override
  protected void layoutChildren() {
    double em = corner.getFont().getSize();
    if (geometry.width != getWidth() || geometry.height != getHeight() || geometry.em != em) {
      geometry.width = getWidth();
      geometry.height = getHeight();
      geometry.em = em;
      draw();
      // The style pass of this frame is over, and new cells would show unstyled until the next.
      applyCss();
    }
  }

  private void drawFrame() {
    clip.setWidth(geometry.width);
    clip.setHeight(geometry.height);
    double frozen = geometry.frozenWidth();
    scrollingClip.setX(frozen);
    scrollingClip.setWidth(Math.max(0, geometry.width - frozen));
    scrollingClip.setHeight(geometry.height);
    headerBack.resize(geometry.width, geometry.headerHeight());
    corner.resize(geometry.numberWidth(), geometry.headerHeight());
    frozenEdge.resizeRelocate(frozen - 1, 0, 1, geometry.height);
    frozenEdge.setVisible(geometry.scrolled > 0 || frozen > geometry.leadWidth());
    StringBuilder lines = new StringBuilder();
    for (long row = 1;
        row <= Math.min(geometry.rowsInView(), geometry.rows - geometry.top);
        row++) {
      lines
          .append("M0 ")
          .append(geometry.y(geometry.top + row) - 1)
          .append('H')
          .append(geometry.width)
          .append("v1H0Z");
    }
    rules.setContent(lines.toString());
  }

  private void drawLeads() {
    while (leads.size() < geometry.rowsInView()) {
      leads.add(new LeadNode());
      fixed.getChildren().add(leads.getLast());
    }
    for (int i = 0; i < leads.size(); i++) {
      long row = geometry.top + i;
      LeadNode lead = leads.get(i);
      lead.setVisible(i < geometry.rowsInView() && row < geometry.rows);
      if (lead.isVisible()) {
        lead.show(content.lead(row), geometry.numberWidth());
        lead.resizeRelocate(0, geometry.y(row), geometry.leadWidth(), geometry.rowHeight() - 1);
      }
    }
  }

  private void drawColumns() {
    int[] positions = geometry.positionsInView();
    Set<Track> inView = IntStream.of(positions).mapToObj(geometry.tracks::get).collect(toSet());
    for (Track gone : List.copyOf(columns.keySet())) {
      if (!inView.contains(gone)) {
        spare.push(requireNonNull(columns.remove(gone)));
      }
    }
    for (int position : positions) {
      Track track = geometry.tracks.get(position);
      ColumnNode column =
          columns.computeIfAbsent(track, _ -> spare.isEmpty() ? new ColumnNode() : spare.pop());
      Pane layer = track.frozen ? fixed : scrolling;
      if (!layer.equals(column.getParent())) {
        layer.getChildren().add(column);
      }
      column.setVisible(true);
      column.setLayoutX(geometry.left(position));
      column.show(track, content, geometry);
    }
    spare.forEach(column -> column.setVisible(false));
  }

  private void drawSelection() {
    Optional<Selection> chosen =
        selection
            .get()
            .filter(
                block ->
                    block.lastRow() < geometry.rows && block.lastColumn() < geometry.tracks.size());
    List.of(rowBand, range, cursor).forEach(part -> part.setVisible(false));
    chosen.ifPresent(
        block -> {
          Selection lead = Selection.of(block.row(), block.column());
          cover(cursor, lead);
          if (!block.equals(lead)) {
            cover(range, block);
          }
          rowBand.setVisible(
              block.row() >= geometry.top && block.row() < geometry.top + geometry.rowsInView());
          rowBand.resizeRelocate(
              0,
              rowBand.isVisible() ? geometry.y(block.row()) : 0,
              geometry.width,
              geometry.rowHeight());
        });
  }

  private void cover(Region part, Selection block) {
    double left = uncovered(block.firstColumn(), geometry.left(block.firstColumn()));
    double right =
        Math.min(
            uncovered(block.lastColumn(), geometry.right(block.lastColumn())), geometry.width + 2);
    double top = Math.max(geometry.y(block.firstRow()), geometry.headerHeight());
    double bottom = Math.min(geometry.y(block.lastRow() + 1), geometry.height + 2);
    part.setVisible(right > left && bottom > top);
    if (part.isVisible()) {
      part.resizeRelocate(left, top - 1, right - left, bottom - top + 1);
    }
  }

  private double uncovered(int position, double x) {
    return geometry.tracks.get(position).frozen ? x : Math.max(x, geometry.frozenWidth());
  }

  private void drawScrollBars() {
    double thickness = geometry.barThickness();
    down.resizeRelocate(
        geometry.width - thickness,
        geometry.headerHeight(),
        thickness,
        geometry.height - geometry.headerHeight());
    across.resizeRelocate(0, geometry.height - thickness, geometry.width - thickness, thickness);
    set(down, (double) geometry.top, (double) geometry.lastTop(), geometry.page());
    set(
        across,
        geometry.scrolled,
        geometry.mostScrolled(),
        Math.max(1, geometry.width - geometry.frozenWidth()));
  }

  private static void set(ScrollBar bar, double value, double most, double page) {
    bar.setVisible(most > 0);
    bar.setMax(most);
    bar.setVisibleAmount(most * Math.max(0.06, page / (most + page)));
    bar.setBlockIncrement(page);
    bar.setValue(value);
  }

  private static Region part(String style) {
    Region part = Widgets.styled(new Region(), style);
    part.setMouseTransparent(true);
    return part;
  }
}
