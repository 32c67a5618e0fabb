package dev.assay.app.window.grid;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Placeholder;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Browsing;
import dev.assay.app.window.model.Live;
import dev.assay.app.window.model.Words;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.inspect.Subset;
import dev.assay.engine.inspect.View;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** What the grid says when it has no rows to show, or none to be trusted. */
final class GridNotes {
  private GridNotes() {}

  /** {@code waiting} is for a search or a sort that takes a while. */
  static Optional<Node> of(Workspace workspace, Pager pager, boolean waiting) {
    Live live = workspace.live();
    Optional<Pager.Loaded> loaded = pager.loaded.get();
    boolean stale = live.freshness().get() == Live.Freshness.STALE;
    if (!pager.failure.get().isEmpty()) {
      Runnable reset = () -> workspace.browsing().change(_ -> View.ALL);
      return Optional.of(
          Widgets.styled(
              new Placeholder(
                  Feather.ALERT_TRIANGLE,
                  "These rows cannot be shown",
                  pager.failure.get(),
                  new Choice("Show all rows", reset)),
              "covering"));
    }
    if (loaded.isEmpty()) {
      return Optional.of(
          stale
              ? failed(workspace)
              : new Placeholder(
                  Feather.LOADER,
                  "Reading the data…",
                  "You can write the contract in the meantime."));
    }
    if (stale) {
      return Optional.of(
          flag("Out of date: these are the rows of the last text that worked", Tone.WARNING));
    }
    if (waiting) {
      return Optional.of(flag("Going through all rows…", Tone.ACCENT));
    }
    if (loaded.get().in().isSample()) {
      return Optional.of(flag("Only the first rows, while the rest load", Tone.ACCENT));
    }
    return loaded
        .filter(now -> now.listing().size() == 0)
        .map(now -> empty(workspace, now.listing().view()));
  }

  private static Node failed(Workspace workspace) {
    Live.Findings findings = workspace.live().findings().get();
    Optional<Diagnostic> cause = findings.gravest();
    return new Placeholder(
        Feather.ALERT_CIRCLE,
        "There are no rows to show yet",
        cause
            .map(Words::problem)
            .orElse("Name a file in the contract, as in source: {path: data.csv}."),
        cause.flatMap(problem -> workspace.document().goTo(problem, findings.text())).stream()
            .toArray(Choice[]::new));
  }

  private static Node empty(Workspace workspace, View view) {
    Browsing browsing = workspace.browsing();
    if (view.isNarrowed()) {
      return new Placeholder(
          Feather.SEARCH,
          "No row matches",
          "None of these rows has that value.",
          new Choice("Clear the search and filters", () -> browsing.open(view.subset())));
    }
    if (view.subset() == Subset.Whole.ALL) {
      return new Placeholder(
          Feather.INBOX,
          "The source has no rows",
          "Check source.path in the contract, or add rows to the file.");
    }
    return new Placeholder(
        Feather.CHECK_CIRCLE,
        Words.subset(view.subset()) + ": no rows",
        "Rows appear here as soon as an edit gives some.",
        new Choice("Show all rows", () -> browsing.open(Subset.Whole.ALL)));
  }

  private static Node flag(String text, Tone tone) {
    Label flag = tone.paint(Widgets.label(text, "toned", "grid-flag"));
    StackPane.setAlignment(flag, Pos.BOTTOM_CENTER);
    flag.setMouseTransparent(true);
    return flag;
  }
}
