package dev.assay.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.app.window.model.Action;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.bench.Customers;
import dev.assay.engine.inspect.Point;
import dev.assay.engine.inspect.Subset;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.junit.jupiter.api.Test;

/**
 * Drives the window on large files and prints how long it takes. It is no part of a build; run it
 * as docs/performance.md says. {@code -Dbench.csv} names a tall file to use instead of making one.
 */
class WindowBenchmark extends WindowTest {

  private static final String RULES =
      Customers.CHECKS.replace(">= 0", "<= 0").replace("model:", "  - lower: [tier]\nmodel:");

  private final Random random = new Random(5);
  private Stopwatch watch;
  private Workspace workspace;

  @Test
  void tall() throws IOException {
    System.out.println("10,000,000 rows of 7 columns");
    drive(tallFile(), "");
  }

  @Test
  void wide() throws IOException {
    System.out.println("100,000 rows of 300 columns, all declared");
    drive(Customers.write(folder.resolve("rows.csv"), "range(100000)", 293), Customers.fields(293));
  }

  @Test
  void memory() throws IOException {
    System.out.println(
        "10,000,000 rows: megabytes of Java heap after a collection, and of the whole process");
    Path data = tallFile();
    printMemory("before opening");
    open(data, "");
    caretAfter("<= 0");
    for (int edit = 0; edit <= 1000; edit++) {
      if (edit % 250 == 0) {
        printMemory("after " + edit + " edits");
      }
      int start = onFx(() -> editorText().indexOf("<= ") + 3);
      String limit = String.valueOf(4000 + edit);
      watch.time(
          () -> editor().replaceText(start, editorText().indexOf('\n', start), limit),
          this::isExact);
    }
    closeTab();
    printMemory("after closing the tab");
  }

  private void closeTab() {
    interact(() -> workspace.keeper().save(workspace.performing(Action.CLOSE_TAB)));
    workspace = null;
    eventually(() -> assertThat(text(".welcome")).contains("Recent"));
    sleep(3000);
  }

  private void drive(Path data, String fields) throws IOException {
    open(data, fields);
    caretAfter("<= 0");
    // The JIT compiler has not seen an edit yet.
    typeLimits(6, false);
    watch.watchTheFxThread();
    typeLimits(20, true);
    interact(() -> workspace.browsing().open(Subset.Whole.ALL));
    scroll("all rows");
    interact(() -> workspace.browsing().open(Subset.Whole.GOOD));
    scroll("good rows");
    debug();
    watch.stopWatching();
    closeTab();
    timeOpening("open again");
    watch.close();
  }

  private void open(Path data, String fields) throws IOException {
    Files.writeString(contract(), "source:\n  path: " + data + "\n" + RULES + fields);
    interact(() -> watch = new Stopwatch(stage.getScene()));
    sleep(5000);
    timeOpening("open the first file");
    sleep(3000);
  }

  private void timeOpening(String what) {
    List<Stopwatch.Lap> laps =
        watch.time(
            () -> shell.open(contract()),
            () ->
                Optional.ofNullable(stage.getScene().lookup(".sheet-cell"))
                    .map(Node::getAccessibleText)
                    .isPresent(),
            () -> shell.workspace().flatMap(tab -> tab.live().exact()).isPresent());
    watch.note(what + ": first rows", laps.getFirst().elapsed());
    watch.note(what + ": exact totals", laps.getLast().elapsed());
    workspace = onFx(() -> shell.workspace().orElseThrow());
  }

  /** Types new four-digit limits. The last digit lets most of the rows in view pass. */
  private void typeLimits(int times, boolean noted) {
    for (int i = 0; i < times; i++) {
      int limit = 3000 + random.nextInt(1999);
      for (char digit : String.valueOf(limit / 10).toCharArray()) {
        Stopwatch.Lap drawn = watch.time(() -> typeKey(digit), () -> true).getFirst();
        noteIf(noted, "keystroke: work until it is drawn", drawn.worked());
        sleep(90);
      }
      watch.time(() -> {}, this::isExact);
      sleep(150);
      List<Node> cells = onFx(() -> cells("total_spend").toList());
      assertThat(onFx(() -> marksFit(cells, limit))).isFalse();
      List<Stopwatch.Lap> laps =
          watch.time(
              () -> typeKey((char) ('0' + limit % 10)),
              () -> true,
              () -> marksFit(cells, limit),
              this::isExact);
      noteIf(noted, "keystroke: work until it is drawn", laps.get(0).worked());
      noteIf(noted, "keystroke: rows in view marked anew", laps.get(1).elapsed());
      noteIf(noted, "keystroke: exact counts", laps.get(2).elapsed());
      sleep(400);
      if (!noted || i < times - 1) {
        interact(
            () ->
                editor().deleteText(editor().getCaretPosition() - 4, editor().getCaretPosition()));
        sleep(100);
      }
    }
  }

  private void scroll(String rows) {
    sleep(1000);
    Node sheet = onFx(() -> stage.getScene().lookup(".sheet"));
    List<ScrollBar> bars =
        onFx(
            () ->
                sheet.lookupAll(".scroll-bar").stream()
                    .map(ScrollBar.class::cast)
                    .filter(Node::isVisible)
                    .toList());
    List<Node> cells = onFx(() -> List.copyOf(sheet.lookupAll(".sheet-cell")));
    BooleanSupplier filled =
        () ->
            cells.stream()
                .noneMatch(
                    cell ->
                        cell.isVisible()
                            && cell.getParent().isVisible()
                            && "".equals(cell.getAccessibleText()));
    for (int i = 0; i < 30; i++) {
      Runnable jump = () -> bars.forEach(bar -> bar.setValue(random.nextDouble() * bar.getMax()));
      watch.note("jump to any of the " + rows, watch.time(jump, filled).getFirst().elapsed());
      sleep(40);
      for (int notch = 0; notch < 3; notch++) {
        watch.note(
            "scroll by one notch",
            watch.time(() -> sheet.fireEvent(wheelDown()), filled).getFirst().elapsed());
        sleep(30);
      }
    }
  }

  private void debug() {
    List<Point> points = onFx(() -> workspace.live().counted().get().orElseThrow().points());
    int last = Math.min(points.size() - 1, 9);
    Node chips = onFx(() -> stage.getScene().lookup(".grid-bar .chips"));
    for (int step = -last; step <= last; step++) {
      String stop = "At " + points.get(last - Math.abs(step)).id().title() + " · ";
      Action action = step <= 0 ? Action.STEP_FORWARD : Action.STEP_BACK;
      BooleanSupplier there =
          () ->
              ((HBox) chips)
                  .getChildren().stream()
                      .anyMatch(chip -> ((ToggleButton) chip).getText().startsWith(stop));
      watch.note(
          step <= 0 ? "debugger: step forward" : "debugger: step back",
          watch.time(workspace.performing(action), there).getFirst().elapsed());
      sleep(300);
    }
  }

  private boolean isExact() {
    return workspace.live().exact().isPresent();
  }

  private static boolean marksFit(List<Node> cells, int limit) {
    PseudoClass failing = PseudoClass.getPseudoClass("danger");
    return cells.stream()
        .filter(cell -> cell.getAccessibleText().matches("-?[\\d.]+"))
        .allMatch(
            cell ->
                cell.getPseudoClassStates().contains(failing)
                    == (Double.parseDouble(cell.getAccessibleText()) > limit));
  }

  private void typeKey(char letter) {
    editor()
        .fireEvent(
            new KeyEvent(
                KeyEvent.KEY_TYPED,
                String.valueOf(letter),
                "",
                KeyCode.UNDEFINED,
                false,
                false,
                false,
                false));
  }

  private void noteIf(boolean noted, String what, double millis) {
    if (noted) {
      watch.note(what, millis);
    }
  }

  private Path tallFile() {
    String given = System.getProperty("bench.csv");
    return given != null ? Path.of(given) : Customers.write(folder.resolve("rows.csv"), 10_000_000);
  }

  private static void printMemory(String when) throws IOException {
    ManagementFactory.getMemoryMXBean().gc();
    Path status = Path.of("/proc/self/status");
    long resident =
        Files.exists(status)
            ? Files.readAllLines(status).stream()
                .filter(line -> line.startsWith("VmRSS"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum()
            : 0;
    System.out.printf(
        "%-24s %6d %6d%n",
        when,
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20,
        resident >> 10);
  }
}
