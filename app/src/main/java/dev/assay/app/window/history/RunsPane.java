package dev.assay.app.window.history;

import static java.util.Objects.requireNonNull;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Modal;
import dev.assay.app.window.kit.Placeholder;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Lane;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.ledger.Entry;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.run.History;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * The past runs of the stage on show, newest first. While it is open it notices new ones, a
 * scheduler's too.
 */
public final class RunsPane extends VBox {
  /** {@code stamp} changes with whatever the runs depend on. */
  private record Loaded(String stamp, History history, Runs runs) {}

  private final Workspace workspace;
  private final Modal modal;
  private final Lane loading;
  private final Lane opening;
  private final ListView<Entry> list = Widgets.growing(new ListView<>());
  private final PauseTransition pause = new PauseTransition(Duration.seconds(1));
  private @Nullable Loaded loaded;

  public RunsPane(Workspace workspace, Modal modal) {
    this.workspace = workspace;
    this.modal = modal;
    loading = workspace.live().lane();
    opening = workspace.live().lane();
    getStyleClass().add("runs-pane");
    list.setAccessibleText("Runs");
    list.setCellFactory(_ -> new Line());
    list.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ENTER && !list.getSelectionModel().isEmpty()) {
            open(list.getSelectionModel().getSelectedItem());
            event.consume();
          }
        });
    note(new Placeholder(Feather.CLOCK, "Reading the run log…", ""));
    pause.setOnFinished(_ -> look());
    sceneProperty().subscribe(this::look);
    workspace.live().choices().subscribe(this::look);
  }

  private void look() {
    if (getScene() == null) {
      return;
    }
    Supplier<Plan> planning = workspace.planning();
    String stage = workspace.live().choices().get().stage();

    Optional<Loaded> known = Optional.ofNullable(loaded);
    loading.submit(
        job -> {
          Plan plan = planning.get();
          if (plan.stage(stage).isEmpty()) {
            return known;
          }
          History history = new History(plan, stage);
          String stamp = history.stamp();
          return known
              .filter(same -> same.stamp.equals(stamp))
              .or(() -> Optional.of(new Loaded(stamp, history, new Runs(history.entries(job)))));
        },
        found -> {
          found.ifPresentOrElse(
              this::show,
              () ->
                  note(
                      new Placeholder(
                          Feather.CLOCK,
                          "No stage to show runs of",
                          "They appear once the contract can be read.")));
          pause.playFromStart();
        },
        reason -> {
          loaded = null;
          note(
              new Placeholder(
                  Feather.ALERT_TRIANGLE,
                  "The runs cannot be shown",
                  reason,
                  new Choice("Try again", this::look)));
        });
  }

  private void show(Loaded next) {
    if (loaded != null && loaded.stamp.equals(next.stamp)) {
      return;
    }
    loaded = next;
    list.getItems().setAll(next.runs.entries().reversed());
    if (list.getItems().isEmpty()) {
      note(
          new Placeholder(
              Feather.CLOCK,
              "No runs yet",
              "Each run is listed here, with its rows and its contract.",
              new Choice("Run…", workspace.performing(Action.RUN))));
    } else {
      getChildren().setAll(new Charts(next.runs, this::open), list);
    }
  }

  private void note(Node placeholder) {
    getChildren().setAll(Widgets.growing(placeholder));
  }

  private void open(Entry entry) {
    RunCard card = new RunCard(entry, requireNonNull(loaded).history, opening, modal::close);
    modal.show(card, card.close);
  }

  private final class Line extends ListCell<Entry> {
    @Override
    protected void updateItem(@Nullable Entry entry, boolean empty) {
      super.updateItem(entry, empty);
      setPrefWidth(0);
      setGraphic(null);
      setOnMouseClicked(null);
      if (entry == null) {
        return;
      }
      Tone tone = Runs.tone(entry);
      Label when = Widgets.whole(Widgets.label(Runs.briefly(entry), "muted"));
      when.setGraphic(
          tone.icon(
              tone == Tone.SUCCESS
                  ? Feather.CHECK_CIRCLE
                  : tone == Tone.DANGER ? Feather.X_CIRCLE : Feather.MINUS_CIRCLE));
      HBox line =
          Widgets.row("run-line", when, Widgets.label(Runs.outcome(entry)), Widgets.spacer());
      if (!entry.schemaChanges().isEmpty()) {
        Label changed =
            Widgets.explained(
                Widgets.whole(Widgets.label("")), String.join("\n", entry.schemaChanges()));
        changed.setGraphic(Tone.WARNING.icon(Feather.COLUMNS));
        changed.setAccessibleText("Columns changed");
        line.getChildren().add(changed);
      }
      setAccessibleText(when.getText() + ", " + Runs.outcome(entry));
      setOnMouseClicked(_ -> open(entry));
      setGraphic(line);
    }
  }
}
