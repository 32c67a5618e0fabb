package dev.assay.app.window.shell;

import dev.assay.app.window.debug.DebugBar;
import dev.assay.app.window.debug.DebugPane;
import dev.assay.app.window.editor.EditorPane;
import dev.assay.app.window.flow.FlowStrip;
import dev.assay.app.window.grid.RowsPane;
import dev.assay.app.window.history.RunsPane;
import dev.assay.app.window.kit.Dock;
import dev.assay.app.window.kit.Modal;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Picker;
import dev.assay.app.window.model.Settings;
import dev.assay.app.window.model.Workspace;
import dev.assay.app.window.problems.ProblemsPane;
import dev.assay.app.window.profile.ProfilePane;
import dev.assay.app.window.rules.RulesPane;
import dev.assay.app.window.run.RunBar;
import dev.assay.app.window.status.StagePicker;
import dev.assay.app.window.status.StatusBar;
import dev.assay.app.window.tests.TestsPane;
import dev.assay.app.window.why.WhyPane;
import java.util.Optional;
import javafx.geometry.Orientation;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Arranges a tab's panes. */
final class ContractView extends VBox implements AutoCloseable {
  // Room for sixty characters and a badge.
  private static final double EDITOR_WIDTH = 535;
  // Room for the tabs under the grid, which come first in a narrow window.
  private static final double RESULTS_WIDTH = 740;

  private final Settings settings;
  private final EditorPane editor;
  private final RunBar runs;

  ContractView(Workspace workspace, Modal modal, Picker picker, Settings settings) {
    this.settings = settings;
    editor = new EditorPane(workspace);
    runs = new RunBar(workspace, modal, picker);
    Dock why = new Dock();
    WhyPane story = new WhyPane(workspace);
    why.add("Why this row?", story);
    why.addTool(story.followLink());
    workspace.actions().on(Action.FOCUS_WHY, () -> why.focus(story));
    SplitPane below = split("details", 0.58, Orientation.HORIZONTAL, dock(workspace, modal), why);
    SplitPane results =
        split("grid", 0.6, Orientation.VERTICAL, new RowsPane(workspace, modal), below);
    getChildren()
        .addAll(
            Widgets.row(
                "tool-strip",
                new StagePicker(workspace),
                Widgets.spacer(),
                new DebugBar(workspace),
                runs),
            new FlowStrip(workspace),
            new NoticeBar(workspace.notices()),
            Widgets.growing(
                split(
                    "editor",
                    editorShare(modal.getScene().getWidth()),
                    Orientation.HORIZONTAL,
                    editor,
                    results)),
            new StatusBar(workspace));
  }

  /** Whether a run or an export is under way, which closing would cancel. */
  boolean isWriting() {
    return runs.isBusy();
  }

  @Override
  public void close() {
    editor.close();
    runs.close();
  }

  /** The panes under the grid. */
  private static Dock dock(Workspace workspace, Modal modal) {
    RulesPane rules = new RulesPane(workspace);
    ProblemsPane problems = new ProblemsPane(workspace);
    DebugPane debugger = new DebugPane(workspace);
    Dock dock = new Dock();
    dock.add("Rules", rules);
    dock.add("Problems", problems).textProperty().bind(problems.title());
    dock.add("Debugger", debugger);
    dock.add("Profile", new ProfilePane(workspace));
    TestsPane tests = new TestsPane(workspace, dock::show);
    dock.add("Tests", tests).textProperty().bind(tests.title());
    dock.add("Runs", new RunsPane(workspace, modal));
    workspace
        .debugger()
        .position()
        .map(Optional::isPresent)
        .subscribe((_, stopped) -> dock.show(stopped ? debugger : rules));
    workspace
        .actions()
        .on(
            Action.FOCUS_RULES,
            () -> {
              dock.show(rules);
              rules.focus();
            });
    return dock;
  }

  private static double editorShare(double width) {
    return Math.max(0.35, Math.min(EDITOR_WIDTH, width - RESULTS_WIDTH) / width);
  }

  private SplitPane split(
      String name, double usual, Orientation orientation, Region first, Region second) {
    first.setMinSize(160, 90);
    second.setMinSize(160, 90);
    SplitPane split = new SplitPane(first, second);
    split.setOrientation(orientation);
    split.setMinSize(0, 0);
    String key = "split." + name;
    split.setDividerPositions(settings.number(key, usual));
    // Only a drag counts: the first layout moves the dividers too.
    split.addEventFilter(
        MouseEvent.MOUSE_RELEASED, _ -> settings.put(key, split.getDividerPositions()[0]));
    return split;
  }
}
