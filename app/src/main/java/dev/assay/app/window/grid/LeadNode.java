package dev.assay.app.window.grid;

import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import javafx.geometry.VPos;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;

/** The start of a row: its line in the file, and a sign for how it ended. */
final class LeadNode extends Region {
  private final Text line = Widgets.styled(new Text(), "number");
  private final Region sign = Widgets.styled(new Region(), "sign");
  private final Label tag = Tone.WARNING.badge("");
  private double numberWidth;

  LeadNode() {
    getStyleClass().addAll("sheet-lead", "toned");
    line.setTextOrigin(VPos.CENTER);
    line.setManaged(false);
    getChildren().addAll(line, sign, tag);
    setManaged(false);
  }

  void show(Content.Lead lead, double widthOfNumber) {
    line.setText(lead.line());
    tag.setText(lead.tag());
    tag.setVisible(!lead.tag().isEmpty());
    lead.outcome().paint(this);
    numberWidth = widthOfNumber;
    requestLayout();
  }

  @Override
  protected void layoutChildren() {
    double middle = Math.floor(getHeight() / 2);
    line.setX(Math.rint(numberWidth - line.getLayoutBounds().getWidth()));
    line.setY(middle);
    sign.autosize();
    sign.relocate(
        Math.rint(numberWidth + sign.getWidth()), Math.rint(middle - sign.getHeight() / 2));
    tag.autosize();
    tag.relocate(
        Math.rint(numberWidth + 2.6 * sign.getWidth()), Math.rint(middle - tag.getHeight() / 2));
  }
}
