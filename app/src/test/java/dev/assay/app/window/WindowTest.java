package dev.assay.app.window;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Home;
import dev.assay.app.window.model.Picker;
import dev.assay.app.window.model.Services;
import dev.assay.app.window.shell.Shell;
import dev.assay.engine.core.Job;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.MouseButton;
import javafx.scene.input.ScrollEvent;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.kordamp.ikonli.javafx.FontIcon;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.robot.Motion;
import org.testfx.util.WaitForAsyncUtils;

/** Opens the real window on files of the test's own, and reads what it shows. */
abstract class WindowTest extends FxRobot implements Picker {
  static final String PEOPLE =
      """
      id,name,email,joined,spend
      101,Ada,ada@example.org,2024-01-05,120
      102,Bo, BO@example.org,2024-02-11,40
      103,Cy,cy.example.org,2024-03-02,-5
      104,Di,di@example.org,2024-01-09,75
      104,Di,di@example.org,2024-04-20,high
      105,Ed,ed@example.org,2024-05-30,
      106,Flo,flo@example.org,2024-06-01,300
      107,Gus,gus@example.org,2024-06-02,10,surplus
      """;
  static final String CONTRACT =
      """
      source:
        path: people.csv
      quality:
        row_rules:
          # Refunds are booked elsewhere.
          - name: paid
            sql: spend >= 0
          - regex_match: {field: email, pattern: '@'}
      model:
        fields:
          - {name: id, type: int}
          - {name: spend, type: float}
      transformations:
        - deduplicate: {on: [id], sort_by: [joined]}
        - trim: [email]
      materialization:
        strategy: merge
        primary_key: id
        target_path: out/people.parquet
      """;

  @TempDir Path folder;
  Shell shell;
  Stage stage;
  Path picked;
  private Services services;

  @BeforeEach
  void showWindow() throws Exception {
    Files.writeString(folder.resolve("people.csv"), PEOPLE);
    FxToolkit.registerPrimaryStage();
    services = new Services(new Home(folder.resolve("state"), folder.resolve("samples")));
    startShell();
  }

  @AfterEach
  void closeWindow() {
    release(new KeyCode[0]).release(new MouseButton[0]);
    interact(shell::close);
    services.close();
  }

  void startShell() {
    interact(
        () -> {
          stage = new Stage();
          shell = new Shell(stage, services, this);
          shell.start(null);
          stage.requestFocus();
        });
    targetWindow(stage);
  }

  @Override
  public Optional<Path> open(Kind kind) {
    return Optional.of(picked);
  }

  @Override
  public Optional<Path> save(Kind kind, Path suggested) {
    return Optional.of(picked);
  }

  Path contract() {
    return folder.resolve("people.yaml");
  }

  void openContract(String text) throws IOException {
    Files.writeString(contract(), text);
    interact(() -> shell.open(contract()));
    awaitExact();
  }

  void awaitExact() {
    eventually(() -> assertThat(text(".status-bar")).contains("Exact"));
    eventually(() -> assertThat(text(".grid-bar")).contains(" · "));
  }

  /** Retries an assertion on the FX thread until it holds. */
  void eventually(Runnable assertion) {
    AtomicReference<AssertionError> last = new AtomicReference<>();
    try {
      WaitForAsyncUtils.waitFor(30, SECONDS, () -> onFx(() -> holds(assertion, last)));
    } catch (TimeoutException e) {
      throw new AssertionError(last.get().getMessage(), e);
    }
  }

  <T> T onFx(Callable<T> question) {
    return WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(question));
  }

  CodeArea editor() {
    return (CodeArea) stage.getScene().lookup(".code-area");
  }

  String editorText() {
    return editor().getText();
  }

  /** Puts the caret behind the first occurrence of a text. */
  void caretAfter(String text) {
    interact(
        () -> {
          assertThat(editorText()).contains(text);
          editor().requestFocus();
          editor().moveTo(editorText().indexOf(text) + text.length());
        });
  }

  void keys(Action action) {
    push((KeyCodeCombination) action.shortcut().orElseThrow());
  }

  /** Clicks the first text that starts so, within the nodes that a selector finds. */
  void click(String selector, String start) {
    List<Point2D> places = new ArrayList<>();
    // Only once it has come to rest: results that are still arriving may move it.
    eventually(
        () -> {
          stage.getScene().getRoot().applyCss();
          stage.getScene().getRoot().layout();
          assertThat(texts(selector)).anyMatch(text -> text.startsWith(start));
          Text found =
              textNodes(selector)
                  .filter(text -> text.getText().startsWith(start))
                  .findFirst()
                  .orElseThrow();
          Bounds bounds = found.localToScreen(found.getLayoutBounds());
          places.addFirst(new Point2D(bounds.getCenterX(), bounds.getCenterY()));
          assertThat(places.stream().limit(8)).hasSize(8).containsOnly(places.getFirst());
        });
    clickOn(places.getFirst(), Motion.DIRECT);
  }

  static long measure(String aggregate, Path parquet) {
    try (Database database = Database.open();
        Session session = database.session(new Job())) {
      return session.number(
          "SELECT " + aggregate + " FROM read_parquet(" + Sql.file(parquet) + ")");
    }
  }

  static ScrollEvent wheelDown() {
    return new ScrollEvent(
        ScrollEvent.SCROLL,
        0,
        0,
        0,
        0,
        false,
        false,
        false,
        false,
        false,
        false,
        0,
        -40,
        0,
        -40,
        ScrollEvent.HorizontalTextScrollUnits.NONE,
        0,
        ScrollEvent.VerticalTextScrollUnits.NONE,
        0,
        0,
        null);
  }

  /** All visible text within the nodes that a selector finds. */
  String text(String selector) {
    return String.join(" ", texts(selector));
  }

  List<String> texts(String selector) {
    return textNodes(selector).map(Text::getText).filter(text -> !text.isEmpty()).toList();
  }

  /** The visible cells of a column of the grid, top to bottom. */
  List<String> column(String name) {
    return cells(name).map(Node::getAccessibleText).toList();
  }

  /** Those of a column's cells that are in a state, such as danger. */
  List<String> marked(String name, String state) {
    return cells(name)
        .filter(cell -> cell.getPseudoClassStates().contains(PseudoClass.getPseudoClass(state)))
        .map(Node::getAccessibleText)
        .toList();
  }

  Stream<Node> cells(String name) {
    return shown(".sheet-header")
        .filter(header -> ((Label) header.lookup(".strong")).getText().equals(name))
        .flatMap(header -> header.getParent().getChildrenUnmodifiable().stream().skip(1))
        .filter(Node::isVisible);
  }

  Stream<Node> shown(String selector) {
    return Window.getWindows().stream()
        .flatMap(window -> window.getScene().getRoot().lookupAll(selector).stream())
        .filter(WindowTest::isShown);
  }

  private Stream<Text> textNodes(String selector) {
    return shown(selector)
        .sorted(Comparator.comparingDouble(node -> node.localToScene(0, 0).getY()))
        .flatMap(WindowTest::textsIn);
  }

  private static Stream<Text> textsIn(Node node) {
    return switch (node) {
      case Node hidden when !hidden.isVisible() -> Stream.empty();
      case FontIcon _ -> Stream.empty();
      case Text text -> Stream.of(text);
      case Parent parent -> parent.getChildrenUnmodifiable().stream().flatMap(WindowTest::textsIn);
      default -> Stream.empty();
    };
  }

  private static boolean isShown(Node node) {
    return node == null || (node.isVisible() && isShown(node.getParent()));
  }

  private static boolean holds(Runnable assertion, AtomicReference<AssertionError> last) {
    try {
      assertion.run();
      return true;
    } catch (AssertionError notYet) {
      last.set(notYet);
      return false;
    }
  }
}
