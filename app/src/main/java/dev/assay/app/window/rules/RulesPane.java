package dev.assay.app.window.rules;

import dev.assay.app.window.kit.Coalesced;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Live;
import dev.assay.app.window.model.Probe;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.inspect.Failures;
import dev.assay.engine.inspect.Subset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.scene.control.ListView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Every rule of the stage, with its failing rows. */
public final class RulesPane extends VBox {
  private final Workspace workspace;
  private final ListView<RuleLine> list = Widgets.growing(new ListView<>());
  private final Probe probe;
  private Map<String, Long> empties = Map.of();
  private boolean steered;

  public RulesPane(Workspace workspace) {
    this.workspace = workspace;
    probe = workspace.live().probe();
    getStyleClass().add("rules-pane");
    HBox header =
        Widgets.row(
            "rule-line",
            Widgets.label("Rule", "name"),
            Widgets.spacer(),
            Widgets.explained(
                Widgets.label("Failing", "figure", "failing"), "Rows that fail the rule"),
            Widgets.explained(
                Widgets.label("Only this", "figure", "only"),
                "Rows that no other rule quarantines"),
            Widgets.explained(
                Widgets.label("Empty", "figure", "empty"), "Rows that fail only for being empty"),
            Widgets.explained(
                Widgets.label("Change", "figure", "change"),
                "Failing rows gained or lost since the last save"));
    getChildren().addAll(Widgets.styled(header, "header"), list, new RuleDetail(workspace));
    list.setAccessibleText("Rules");
    list.setMinHeight(0);
    list.setCellFactory(_ -> new RuleCell(workspace.browsing()));
    list.getSelectionModel().selectedIndexProperty().subscribe((_, _) -> open());
    list.setOnMouseClicked(_ -> open());
    list.addEventFilter(KeyEvent.KEY_PRESSED, this::turnShare);
    Live live = workspace.live();
    live.settled().subscribe(settled -> Widgets.state(this, "unsettled", !settled));
    new Coalesced(this::show).follow(live.counted());
    new Coalesced(this::countEmpties).follow(live.counted(), live.freshness());
    workspace.browsing().rule().subscribe((_, _) -> select(true));
  }

  public void focus() {
    list.requestFocus();
  }

  private void show() {
    Optional<Evaluated> counted = workspace.live().counted().get();
    List<RuleLine> lines =
        counted.map(in -> RuleLine.of(in, empties, workspace.revising())).orElse(List.of());
    boolean moved = !lines.equals(list.getItems());
    steered = true;
    list.getItems().setAll(lines);
    steered = false;
    select(moved);
    if (lines.isEmpty()) {
      list.setPlaceholder(
          counted.isEmpty()
              ? Widgets.label("The rules appear once the rows are read.", "muted")
              : Widgets.column(
                  "placeholder-note",
                  Widgets.paragraph(
                      "No rule yet. Types catch unreadable values; rules catch the rest.", "muted"),
                  Widgets.styled(
                      Widgets.row(
                          "choices",
                          Widgets.button(
                              "Declare types", workspace.performing(Action.DECLARE_TYPES)),
                          Widgets.button("Add a rule", workspace.performing(Action.ADD_RULE))),
                      "centred")));
    }
  }

  private void countEmpties() {
    probe.cancel();
    workspace
        .live()
        .exact()
        .ifPresent(
            counted ->
                probe.askWhenIdle(
                    counted,
                    in ->
                        counted.outcome().rules().stream()
                            .filter(rule -> rule.failed() > 0)
                            .collect(
                                Collectors.toMap(
                                    RuleLine::key,
                                    rule -> Failures.emptyCount(in, rule.label().name()))),
                    this::showEmpties,
                    _ -> showEmpties(Map.of())));
  }

  private void showEmpties(Map<String, Long> counts) {
    if (!counts.equals(empties)) {
      empties = counts;
      show();
    }
  }

  private void select(boolean scroll) {
    int index =
        workspace
            .browsing()
            .rule()
            .get()
            .map(list.getItems().stream().map(RuleLine::name).toList()::indexOf)
            .orElse(-1);
    if (index != list.getSelectionModel().getSelectedIndex() && (index >= 0 || !list.isFocused())) {
      steered = true;
      list.getSelectionModel().clearAndSelect(index);
      steered = false;
    }
    if (scroll
        && index >= 0
        && !list.isFocused()
        && list.lookup(".virtual-flow") instanceof VirtualFlow<?> lines) {
      lines.scrollTo(index);
    }
  }

  private void open() {
    RuleLine line = list.getSelectionModel().getSelectedItem();
    if (steered || line == null) {
      return;
    }
    if (line.result().isPresent()) {
      workspace.browsing().openRule(line.name(), Subset.Share.ALL);
    } else {
      workspace
          .live()
          .counted()
          .get()
          .ifPresent(in -> workspace.document().reveal(line.span(), in.text(), false));
      workspace.browsing().open(Subset.Whole.GOOD);
    }
  }

  /** Left and Right go through the line's numbers, as a click on each would. */
  private void turnShare(KeyEvent event) {
    int step = event.getCode() == KeyCode.RIGHT ? 1 : event.getCode() == KeyCode.LEFT ? -1 : 0;
    if (step != 0 && workspace.browsing().view().get().subset() instanceof Subset.Failing failing) {
      List<Subset.Share> shares = List.of(Subset.Share.values());
      workspace
          .browsing()
          .openRule(
              failing.rule(),
              shares.get(Math.floorMod(shares.indexOf(failing.share()) + step, shares.size())));
      event.consume();
    }
  }
}
