package dev.assay.app.window.debug;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Placeholder;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Debugger;
import dev.assay.app.window.model.Probe;
import dev.assay.app.window.model.Words;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.inspect.Point;
import dev.assay.engine.inspect.Standing;
import dev.assay.engine.inspect.Subset;
import dev.assay.engine.inspect.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** The figures, the SQL and a watch expression at the point where the debugger stands. */
public final class DebugPane extends StackPane {
  private final Workspace workspace;
  private final Probe figuring;
  private final Probe watching;
  private final FlowPane figures = Widgets.styled(new FlowPane(), "figures");
  private final TextField watch =
      Widgets.growing(Widgets.styled(Widgets.field("Watch, as in avg(amount)"), "code"));
  private final Label watched = Widgets.paragraph("", "toned");
  private final Label time = Widgets.label("", "muted");
  private final TextArea sql = Widgets.growing(Widgets.styled(new TextArea(), "code", "sql"));
  private final VBox stop = Widgets.column("stop", figures, watch, watched, time, sql);
  private final Placeholder idle;

  public DebugPane(Workspace workspace) {
    this.workspace = workspace;
    figuring = workspace.live().probe();
    watching = workspace.live().probe();
    getStyleClass().add("debug-pane");
    idle =
        new Placeholder(
            Feather.PAUSE_CIRCLE,
            "See the rows at each step and rule",
            "Click a line number for a breakpoint. "
                + Action.STEP_FORWARD.keys()
                + " steps forward and "
                + Action.STEP_BACK.keys()
                + " back.",
            new Choice("Start debugging", workspace.performing(Action.DEBUG)));
    VBox.setVgrow(watch, Priority.NEVER);
    figures.setMinHeight(USE_PREF_SIZE);
    sql.setEditable(false);
    sql.setWrapText(true);
    sql.setMinHeight(0);
    sql.setAccessibleText("The SQL of this point");
    stop.setMinSize(0, 0);
    idle.setMinSize(0, 0);
    getChildren().addAll(idle, stop);
    PauseTransition typing = new PauseTransition(Duration.millis(300));
    typing.setOnFinished(_ -> watch());
    watch.textProperty().subscribe((_, _) -> typing.playFromStart());
    watch.setOnAction(_ -> watch());
    workspace.live().settled().subscribe(settled -> Widgets.state(this, "unsettled", !settled));
    workspace.debugger().position().subscribe(this::moved);
  }

  private void moved(Optional<Debugger.Position> position) {
    idle.setVisible(position.isEmpty());
    stop.setVisible(position.isPresent());
    figuring.cancel();
    position.ifPresent(
        at ->
            figuring.ask(
                at.in(),
                in -> Standing.of(in, at.point()),
                standing -> show(at.point(), standing),
                reason -> figures.getChildren().setAll(Widgets.paragraph(reason, "muted"))));
    watch();
  }

  private void show(Point point, Standing standing) {
    List<Node> parts = new ArrayList<>(List.of(Widgets.label(point.id().title(), "strong")));
    if (!point.isEvaluable()) {
      parts.add(Tone.WARNING.badge(Words.BROKEN));
    }
    parts.addAll(point.isRule() ? ofRule(point, standing) : ofStep(point, standing));
    figures.getChildren().setAll(parts);
    time.setText(
        standing
            .took()
            .map(took -> "SQL · took " + Figures.time(took))
            .orElse("SQL · runs as part of the later steps"));
    sql.setText(standing.sql());
  }

  private List<Node> ofRule(Point point, Standing standing) {
    Subset failing = new Subset.Failing(point.id().title(), Subset.Share.ALL);
    return List.of(
        rows(point, Subset.Part.STANDING, standing.before(), "in"),
        point.checks().getLast().label().stops()
            ? rows(point, Subset.Part.REMOVED, standing.removed(), "quarantined")
            : link(failing, standing.failing(), "warned of"),
        Widgets.label(Figures.count(standing.after()) + " go on", "muted"));
  }

  private List<Node> ofStep(Point point, Standing standing) {
    Stop.Kind kind = point.stop().kind();
    List<Node> parts = new ArrayList<>();
    parts.add(Widgets.label(Figures.count(standing.before()) + " in", "muted"));
    if (standing.removed() > 0) {
      String word = kind == Stop.Kind.SOURCE ? "malformed" : "removed";
      parts.add(rows(point, Subset.Part.REMOVED, standing.removed(), word));
    }
    if (standing.changed() > 0) {
      String word = kind == Stop.Kind.TYPES ? "unreadable" : "changed";
      parts.add(rows(point, Subset.Part.CHANGED, standing.changed(), word));
    }
    parts.add(rows(point, Subset.Part.STANDING, standing.after(), "out"));
    return parts;
  }

  private Node rows(Point point, Subset.Part part, long count, String word) {
    return link(new Subset.At(point.id(), part), count, word);
  }

  private Node link(Subset rows, long count, String word) {
    return Widgets.link(Figures.count(count) + " " + word, () -> workspace.browsing().open(rows));
  }

  private void watch() {
    watching.cancel();
    String expression = watch.getText().strip();
    Optional<Debugger.Position> position =
        workspace.debugger().position().get().filter(_ -> !expression.isEmpty());
    Widgets.show(watched, position.isPresent());
    workspace.browsing().change(view -> view.watching(position.isPresent() ? expression : ""));
    position.ifPresent(
        at -> {
          Tone.NEUTRAL.paint(watched).setText("…");
          watching.ask(
              at.in(),
              in -> Watch.summary(in, at.point(), expression),
              summary -> Tone.ACCENT.paint(watched).setText(summary),
              reason -> Tone.DANGER.paint(watched).setText(reason));
        });
  }
}
