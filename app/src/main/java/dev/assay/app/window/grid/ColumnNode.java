package dev.assay.app.window.grid;

import dev.assay.app.window.kit.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A column in view: its header and its cells. It is used again for whichever column needs one. */
final class ColumnNode extends Group {
  private final Label name = Widgets.label("", "strong");
  private final Label order = Widgets.whole(Widgets.label("", "order"));
  private final Label detail = Widgets.label("", "muted", "detail");
  private final Bars bars = new Bars();
  private final Node more =
      Widgets.styled(new StackPane(Widgets.icon(Feather.CHEVRON_DOWN)), "more");
  private final VBox header =
      Widgets.column(
          "sheet-header", Widgets.row("title", name, order), detail, Widgets.growing(bars));
  private final List<CellNode> cells = new ArrayList<>();

  ColumnNode() {
    setManaged(false);
    setAutoSizeChildren(false);
    more.setManaged(false);
    header.getChildren().add(more);
    getChildren().add(header);
  }

  void show(Track track, Content content, Geometry geometry) {
    Content.Heading heading = content.heading(track);
    name.setText(track.name);
    order.setText(heading.order());
    detail.setText(heading.note().isEmpty() ? track.type : track.type + " · " + heading.note());
    bars.show(heading.bars());
    Widgets.state(bars, "unsettled", !heading.current());
    Widgets.state(header, "read", track.focused);
    Widgets.state(header, "filtered", heading.filtered());
    double width = geometry.width(track);
    header.resize(width, geometry.headerHeight());
    more.resizeRelocate(
        width - 1.9 * geometry.em, 0.3 * geometry.em, 1.5 * geometry.em, 1.5 * geometry.em);
    while (cells.size() < geometry.rowsInView()) {
      cells.add(new CellNode());
      getChildren().add(cells.getLast());
    }
    for (int i = 0; i < cells.size(); i++) {
      long row = geometry.top + i;
      CellNode cell = cells.get(i);
      cell.setVisible(i < geometry.rowsInView() && row < geometry.rows);
      if (cell.isVisible()) {
        cell.show(content.cell(row, track), track.numeric);
        cell.resizeRelocate(0, geometry.y(row), width, geometry.rowHeight() - 1);
      }
    }
  }

  /** The histogram's bar under a point of the scene. */
  Optional<Content.Bar> barAt(double sceneX, double sceneY) {
    Point2D point = bars.sceneToLocal(sceneX, sceneY);
    return point.getY() < 0 ? Optional.empty() : bars.at(point.getX());
  }
}
