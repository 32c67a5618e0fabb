package dev.assay.app.window.flow;

import dev.assay.app.window.kit.Coalesced;
import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Probe;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.inspect.Delta;
import dev.assay.engine.inspect.Fate;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** What the unsaved edits do, as two numbers that open their rows. */
final class SinceSave extends VBox {
  private final Hyperlink quarantined;
  private final Hyperlink released;
  private final Label words = Widgets.label("", "muted");
  private final Label title = Widgets.label("", "title");
  private final HBox numbers;

  SinceSave(Workspace workspace) {
    quarantined =
        Tone.DANGER.paint(
            Widgets.styled(
                Widgets.link("", workspace.performing(Action.SHOW_NEWLY_QUARANTINED)),
                "strong",
                "toned"));
    released =
        Tone.SUCCESS.paint(
            Widgets.styled(
                Widgets.link("", workspace.performing(Action.SHOW_RELEASED)), "strong", "toned"));
    numbers = Widgets.row("numbers", quarantined, Widgets.label("·", "muted"), released);
    getStyleClass().addAll("flow-card", "since-save");
    setMinWidth(USE_PREF_SIZE);
    getChildren().addAll(title, numbers, words);
    Probe probe = workspace.live().probe();
    new Coalesced(() -> refresh(workspace, probe))
        .follow(workspace.live().counted(), workspace.document().saved());
  }

  private void refresh(Workspace workspace, Probe probe) {
    Evaluated in = workspace.live().counted().get().orElse(null);
    Widgets.show(
        this, in != null && !in.isSample() && !in.text().equals(workspace.live().baseline()));
    title.setText(
        workspace.document().saved().get().isPresent() ? "Since last save" : "Since opening");
    if (in == null || in.snapshot().saved() == null) {
      probe.cancel();
      say("nothing to compare with");
    } else if (Fate.ofSurvivors(in.flow()) != Fate.GOOD) {
      probe.cancel();
      say("a step or rule cannot be evaluated");
    } else {
      probe.ask(
          in,
          Delta::of,
          delta -> delta.ifPresentOrElse(this::show, () -> say("the source has changed")),
          _ -> say("cannot be compared"));
    }
  }

  private void show(Delta delta) {
    quarantined.setText(
        Figures.count(delta.quarantined().getLongCardinality()) + " newly quarantined");
    released.setText(Figures.count(delta.released().getLongCardinality()) + " released");
    (delta.quarantined().isEmpty() ? Tone.NEUTRAL : Tone.DANGER).paint(quarantined);
    (delta.released().isEmpty() ? Tone.NEUTRAL : Tone.SUCCESS).paint(released);
    Widgets.show(numbers, true);
    Widgets.show(words, false);
  }

  private void say(String text) {
    words.setText(text);
    Widgets.show(numbers, false);
    Widgets.show(words, true);
  }
}
