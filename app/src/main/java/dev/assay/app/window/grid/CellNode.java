package dev.assay.app.window.grid;

import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import javafx.geometry.VPos;
import javafx.scene.AccessibleRole;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/** One cell. A plain text node costs a fraction of a label, and a scroll changes hundreds. */
final class CellNode extends Region {
  private static final int LONGEST = 300;

  private final Text value = text("value");
  private @Nullable Text was;
  private @Nullable Region flag;
  private Shown shown = Shown.NOTHING;
  private boolean numeric;

  CellNode() {
    getStyleClass().add("sheet-cell");
    getChildren().add(value);
    setManaged(false);
    setAccessibleRole(AccessibleRole.TEXT);
    value.fontProperty().subscribe(this::requestLayout);
  }

  void show(Shown next, boolean number) {
    if (next.equals(shown) && number == numeric) {
      return;
    }
    shown = next;
    numeric = number;
    next.mark().paint(this);
    Widgets.state(this, "absent", next.look() == Shown.Look.ABSENT);
    Widgets.state(this, "unreadable", next.look() == Shown.Look.UNREADABLE);
    setAccessibleText(next.text());
    if (was == null && next.was() != null) {
      was = text("was");
      was.fontProperty().subscribe(this::requestLayout);
      getChildren().add(was);
    }
    if (flag == null && next.mark() != Tone.NEUTRAL) {
      flag = Widgets.styled(new Region(), "flag");
      getChildren().add(flag);
    }
    requestLayout();
  }

  @Override
  protected void layoutChildren() {
    double room = getWidth() - snappedLeftInset() - snappedRightInset();
    String earlier = shown.was();
    double gap = snappedLeftInset() / 2;
    double before = 0;
    if (was != null) {
      double spare = Math.max(room / 2, room - fit(value, shown.text(), room) - gap);
      before = earlier == null ? fit(was, "", 0) : fit(was, earlier, spare) + gap;
    }
    double width = fit(value, shown.text(), room - before);
    double left = snappedLeftInset() + (numeric ? room - width - before : 0);
    value.setX(Math.rint(left + before));
    value.setY(Math.floor(getHeight() / 2));
    if (was != null) {
      was.setX(Math.rint(left));
      was.setY(value.getY());
    }
    if (flag != null) {
      flag.autosize();
    }
  }

  private static double fit(Text node, String text, double room) {
    int kept = Math.min(text.length(), LONGEST);
    node.setText(text.substring(0, kept));
    double width = node.getLayoutBounds().getWidth();
    while (width > room && kept > 0) {
      kept = Math.max(0, Math.min(kept - 1, (int) (kept * room / width)));
      node.setText(text.substring(0, kept) + "…");
      width = node.getLayoutBounds().getWidth();
    }
    return width;
  }

  private static Text text(String style) {
    Text text = Widgets.styled(new Text(), style);
    text.setTextOrigin(VPos.CENTER);
    text.setManaged(false);
    return text;
  }
}
