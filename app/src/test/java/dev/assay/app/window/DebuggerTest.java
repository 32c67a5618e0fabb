package dev.assay.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.app.window.model.Action;
import dev.assay.engine.inspect.Watch;
import java.io.IOException;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class DebuggerTest extends WindowTest {
  @Test
  void stepsBothWaysFromABreakpointAndKeepsItsPlaceThroughAnEdit() throws IOException {
    openContract(CONTRACT);
    click(".margin", "15");
    keys(Action.DEBUG);
    eventually(
        () -> assertThat(text(".debug-pane .figures")).isEqualTo("trim 6 in 1 changed 6 out"));
    eventually(() -> assertThat(marked("email", "accent")).containsExactly("BO@example.org"));
    eventually(() -> assertThat(text(".sheet .was")).isEqualTo("␣BO@example.org →"));

    keys(Action.STEP_BACK);
    click(".debug-pane", "1 removed");
    eventually(() -> assertThat(column("joined")).containsExactly("2024-01-09"));
    eventually(() -> assertThat(text(".debug-pane")).contains("took", "row_number() OVER"));

    caretAfter("spend >= ");
    keys(Action.RUN_TO_CARET);
    eventually(
        () ->
            assertThat(text(".debug-pane .figures")).isEqualTo("paid 5 in 2 quarantined 3 go on"));
    caretAfter("spend >= ");
    write("10");
    eventually(
        () ->
            assertThat(text(".debug-pane .figures")).isEqualTo("paid 5 in 3 quarantined 2 go on"));

    keys(Action.STOP_DEBUGGING);
    eventually(() -> assertThat(column("name")).hasSize(7));
  }

  @Test
  void aWatchIsAColumnOrOneValue() throws IOException {
    openContract(CONTRACT);
    keys(Action.DEBUG);
    eventually(() -> assertThat(text(".debug-bar")).startsWith("Source"));
    clickOn(".debug-pane .text-field").write("upper(name)").type(KeyCode.ENTER);
    eventually(() -> assertThat(column(Watch.COLUMN)).startsWith("ADA", "BO"));
    eraseText(11).write("max(name)").type(KeyCode.ENTER);
    eventually(() -> assertThat(text(".debug-pane")).contains("= Flo"));
  }

  @Test
  void followsOneRowIntoThePartsOfARule() throws IOException {
    openContract(CONTRACT.replace("spend >= 0", "id > 0 AND spend >= 0"));
    click(".sheet", "Cy");
    eventually(() -> assertThat(text(".story")).contains("line 4"));
    click(".follow", "Follow");
    eventually(() -> assertThat(text(".chapter:current")).isEqualTo("Source"));
    caretAfter("id > 0");
    keys(Action.RUN_TO_CARET);
    eventually(
        () -> assertThat(text(".chapter:current")).contains("103 > 0 true", "-5.0 >= 0 false"));
  }
}
