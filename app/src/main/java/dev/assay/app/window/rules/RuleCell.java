package dev.assay.app.window.rules;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Browsing;
import dev.assay.engine.inspect.Subset;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Draws a rule's line. Each of its numbers opens the rows that it counts. */
final class RuleCell extends ListCell<RuleLine> {
  private final Browsing browsing;
  private final Label name = Widgets.label("", "name");
  private final Label state = Widgets.label("", "toned", "state");
  private final Region bar = Widgets.styled(new Region(), "toned", "bar");
  private final Pane track = Widgets.growing(new Pane(bar));
  private final Label fix = Widgets.label("", "fix");
  private final Label failing = number("failing", Subset.Share.ALL);
  private final Label only = number("only", Subset.Share.ONLY);
  private final Label empty = number("empty", Subset.Share.EMPTY);
  private final Label change = Widgets.label("", "figure", "change", "toned");
  private final Region gap = Widgets.spacer();
  private final HBox line =
      Widgets.row("rule-line", name, state, fix, gap, track, failing, only, empty, change);
  private double share;

  RuleCell(Browsing browsing) {
    this.browsing = browsing;
    setPrefWidth(0);
    bar.setManaged(false);
    track.layoutBoundsProperty().subscribe(this::drawBar);
    Widgets.explained(name, "");
  }

  @Override
  protected boolean isItemChanged(RuleLine before, RuleLine after) {
    return true;
  }

  @Override
  protected void updateItem(@Nullable RuleLine rule, boolean isEmpty) {
    super.updateItem(rule, isEmpty);
    setGraphic(rule == null ? null : line);
    if (rule == null) {
      return;
    }
    boolean counted = rule.state().isEmpty();
    name.setText(rule.name());
    name.getTooltip().setText(rule.name());
    rule.tone().paint(state).setText(rule.state());
    rule.tone().paint(bar);
    fix.setText(rule.fix().map(Choice::label).orElse(""));
    fix.setOnMouseClicked(_ -> rule.fix().ifPresent(choice -> choice.action().run()));
    failing.setText(rule.result().map(result -> Figures.count(result.failed())).orElse(""));
    only.setText(rule.result().map(result -> Figures.count(result.only())).orElse(""));
    empty.setText(rule.empty());
    (rule.change() > 0 ? Tone.DANGER : Tone.SUCCESS)
        .paint(change)
        .setText(rule.change() == 0 ? "" : Figures.signed(rule.change()));
    Stream.of(track, failing, only, empty).forEach(part -> Widgets.show(part, counted));
    Stream.of(state, fix, gap).forEach(part -> Widgets.show(part, !counted));
    Widgets.show(change, counted || rule.change() != 0);
    setAccessibleText(
        rule.name() + ": " + (counted ? failing.getText() + " failing" : rule.state()));
    share = rule.share();
    drawBar();
  }

  private void drawBar() {
    bar.resizeRelocate(
        0,
        Math.rint(track.getHeight() / 2 - 3),
        Math.max(4, Math.rint(share * track.getWidth())),
        6);
  }

  private Label number(String style, Subset.Share rows) {
    Label number = Widgets.label("", "figure", "opens", style);
    number.setOnMouseClicked(
        event -> {
          browsing.openRule(getItem().name(), rows);
          event.consume();
        });
    return number;
  }
}
