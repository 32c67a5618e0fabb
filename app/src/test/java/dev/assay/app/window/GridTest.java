package dev.assay.app.window;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.app.window.model.Action;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class GridTest extends WindowTest {
  @Test
  void oneSearchTellsWhereARowWent() throws IOException {
    openContract(CONTRACT);
    keys(Action.SEARCH_ROWS);
    write("104").type(KeyCode.ENTER);
    eventually(() -> assertThat(column("spend")).containsExactly("75.0", "“high”"));
    eventually(
        () ->
            assertThat(text(".story"))
                .contains("people.csv, line 5", "Duplicate", "dropped it for line 6"));

    click(".story", "line 6");
    eventually(
        () ->
            assertThat(text(".story"))
                .contains(
                    "Quarantined",
                    "kept it over line 5",
                    "“high” cannot be read as float",
                    "NULL >= 0"));
  }

  @Test
  void sortsFiltersAndCopies() throws IOException {
    openContract(CONTRACT);
    click(".sheet-header", "name");
    eventually(() -> assertThat(text(".sheet-header")).contains("name ↑"));
    click(".sheet-header", "name");
    eventually(
        () ->
            assertThat(column("name")).containsExactly("Flo", "Ed", "Di", "Di", "Cy", "Bo", "Ada"));

    click(".sheet", "Flo");
    type(KeyCode.ENTER);
    click(".context-menu", "Filter by value");
    eventually(() -> assertThat(text(".facet .list-view")).startsWith("Di 2"));
    click(".facet", "Di");
    click(".facet", "Ada");
    click(".question", "Apply");
    eventually(() -> assertThat(column("name")).containsExactly("Di", "Di", "Ada"));

    click(".sheet", "Ada");
    push(KeyCode.SHIFT, KeyCode.UP)
        .push(KeyCode.SHIFT, KeyCode.LEFT)
        .push(KeyCode.SHORTCUT, KeyCode.C);
    eventually(
        () ->
            assertThat(Clipboard.getSystemClipboard().getString()).isEqualTo("104\tDi\n101\tAda"));
  }

  @Test
  void theKeyboardAndTheWheelReachEveryRowAndTheOneBadRowShowsAsItsRuleIsTyped()
      throws IOException {
    String rows =
        IntStream.rangeClosed(1, 50_000)
            .mapToObj(n -> n + "," + (n == 45_000 ? -1 : 1) + "\n")
            .collect(joining());
    Files.writeString(folder.resolve("people.csv"), "id,spend\n" + rows);
    openContract(
        "source: people.csv\nquality:\n  row_rules:\n    - name: paid\n      sql: spend >= -9\n");
    keys(Action.FOCUS_GRID);
    push(KeyCode.SHORTCUT, KeyCode.END);
    eventually(() -> assertThat(column("id")).endsWith("50000"));
    keys(Action.GO_TO_ROW);
    write("20,000").type(KeyCode.ENTER);
    eventually(() -> assertThat(column("id")).startsWith("20000"));
    interact(() -> stage.getScene().lookup(".sheet").fireEvent(wheelDown()));
    eventually(() -> assertThat(column("id")).startsWith("20002"));

    caretAfter(">= -9");
    eraseText(2).write("0");
    eventually(() -> assertThat(column("id")).containsExactly("45000"));
  }

  @Test
  void columnsResizeAndFreezeAndStraySpacesShow() throws IOException {
    openContract(CONTRACT.replace("  - trim: [email]\n", ""));
    eventually(() -> assertThat(column("email")).contains("␣BO@example.org"));
    eventually(() -> assertThat(text(".sheet-header")).contains("float · 16.7% empty"));
    Bounds before = onFx(() -> headerOf("id"));
    drag(before.getMaxX() - 1, before.getCenterY()).dropBy(60, 0);
    eventually(() -> assertThat(headerOf("id").getWidth()).isGreaterThan(before.getWidth() + 50));

    click(".sheet", "Ada");
    type(KeyCode.ENTER);
    click(".context-menu", "Freeze column");
    eventually(() -> assertThat(headerOf("name").getMinX()).isLessThan(headerOf("id").getMinX()));
  }

  private Bounds headerOf(String name) {
    Node header =
        cells(name).findFirst().orElseThrow().getParent().getChildrenUnmodifiable().getFirst();
    return header.localToScreen(header.getLayoutBounds());
  }
}
