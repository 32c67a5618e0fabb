package dev.assay.app.window.tests;

import dev.assay.app.window.kit.Coalesced;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.kit.Widgets;
import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Lane;
import dev.assay.app.window.model.Probe;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.examples.Pin;
import dev.assay.engine.examples.TestResult;
import dev.assay.engine.inspect.RowId;
import dev.assay.engine.plan.Plan;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** The contract's tests, which run again whenever the typing pauses. */
public final class TestsPane extends VBox {
  private static final String TOPIC = "edit";
  private static final String TITLE = "Tests";

  private final Workspace workspace;
  private final Lane running;
  private final Probe pinning;
  private final PauseTransition pause = new PauseTransition(Duration.millis(400));
  private final StringProperty title = new SimpleStringProperty(TITLE);
  private final VBox results = Widgets.column("results");

  /** {@code reveal} brings the pane on show. */
  public TestsPane(Workspace workspace, Consumer<Node> reveal) {
    this.workspace = workspace;
    running = workspace.live().lane();
    pinning = workspace.live().probe();
    workspace
        .actions()
        .on(
            Action.PIN_TEST,
            () -> pin(() -> reveal.accept(this)),
            workspace.browsing().row().map(Optional::isPresent));
    Button pin =
        Widgets.button(
            "Pin the selected row as a test", workspace.performing(Action.PIN_TEST), "small");
    pin.disableProperty().bind(workspace.actions().disabled(Action.PIN_TEST));
    getStyleClass().add("tests-pane");
    getChildren().addAll(Widgets.growing(Widgets.scrolling(results)), Widgets.row("footer", pin));
    pause.setOnFinished(_ -> run(false));
    new Coalesced(this::outdate)
        .follow(
            workspace.document().text(),
            workspace.document().path(),
            workspace.live().environment());
  }

  /** For its tab, with the number of tests that fail. */
  public ObservableValue<String> title() {
    return title;
  }

  private void outdate() {
    running.cancel();
    results.setDisable(true);
    pause.playFromStart();
  }

  private void run(boolean scripts) {
    Supplier<Plan> planning = workspace.planning();
    String text = workspace.document().text().get();

    running.submit(
        job -> {
          Plan plan = scripts ? planning.get().runningScripts() : planning.get();
          List<TestResult> found = TestResult.of(plan, null, System.getenv(), job);
          return Optional.of(found).filter(_ -> plan.permits().withheld().isEmpty());
        },
        found -> found.ifPresentOrElse(all -> show(all, text), this::offerScript),
        reason -> say("The tests cannot run. " + reason));
  }

  private void offerScript() {
    say("The tests wait for you, as they run the contract’s script.");
    results
        .getChildren()
        .add(
            Widgets.button(
                "Run the tests and the script",
                () -> {
                  say("The tests are running…");
                  run(true);
                },
                "small"));
  }

  private void show(List<TestResult> found, String text) {
    if (found.isEmpty()) {
      say(
          "No tests yet. Right-click a row and choose “Pin as a test”: it then fails if an edit changes what becomes of that row.");
      return;
    }
    long failing = found.stream().filter(result -> !result.passed()).count();
    title.set(TITLE + (failing == 0 ? " (" + found.size() + ")" : " (" + failing + " failing)"));
    results.setDisable(false);
    results
        .getChildren()
        .setAll(
            found.stream()
                .sorted(Comparator.comparing(TestResult::passed))
                .map(result -> entry(result, text))
                .toList());
  }

  private Node entry(TestResult result, String text) {
    Hyperlink name =
        Widgets.link(result.name(), () -> workspace.document().reveal(result.span(), text, true));
    name.setGraphic(
        result.passed()
            ? Tone.SUCCESS.icon(Feather.CHECK_CIRCLE)
            : Tone.DANGER.icon(Feather.X_CIRCLE));
    name.setAccessibleText(result.name() + (result.passed() ? ", passed" : ", failed"));
    return result.passed()
        ? name
        : Widgets.column("failed", name, Widgets.paragraph(result.message(), "muted"));
  }

  private void say(String text) {
    title.set(TITLE);
    results.setDisable(false);
    results.getChildren().setAll(Widgets.paragraph(text, "muted"));
  }

  private void pin(Runnable pinned) {
    RowId row = workspace.browsing().row().get().orElseThrow();
    Evaluated in = workspace.live().whole().orElse(null);
    if (in == null) {
      refuse("Wait for the exact counts, and fix any problem first.");
      return;
    }
    pinning.ask(
        in,
        // A whole snapshot's scripts were all agreed to.
        inspection ->
            new Pin(inspection, in.snapshot().plan().runningScripts(), System.getenv()).of(row),
        edit -> {
          workspace.revising().edit(edit);
          pinned.run();
        },
        this::refuse);
  }

  private void refuse(String reason) {
    workspace.notices().post(TOPIC, Tone.WARNING, "No test was pinned. " + reason);
  }
}
