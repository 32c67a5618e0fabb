package dev.assay.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.app.window.model.Action;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class PipelineFileTest extends WindowTest {
  @Test
  void theSampleIsCountedEditedAndDebuggedByNode() {
    click(".welcome", "Till files");
    awaitExact();
    click(".grid-bar", "Good");
    eventually(() -> assertThat(column("region")).contains("North"));

    click(".tool-strip", "sales");
    eventually(() -> assertThat(text(".rules-pane")).contains("price_type 10", "range 7"));
    caretAfter("column: quantity\n          min: 1");
    write("0");
    eventually(() -> assertThat(text(".status-bar")).contains("a run would stop", "pass_rate"));
    keys(Action.RUN_TO_CARET);
    eventually(
        () ->
            assertThat(text(".debug-pane .figures"))
                .startsWith("quantity_range")
                .endsWith(" 0 go on"));
  }

  @Test
  void aDatabaseWaitsForTheUsersWord() throws IOException {
    Files.writeString(
        contract(),
        """
        connections: {db: {type: jdbc, url: 'jdbc:absent:sales'}}
        nodes: [{name: raw, read: {connection: db, table: orders}}]""");
    interact(() -> shell.open(contract()));
    eventually(() -> assertThat(text(".status-bar")).contains("until you agree"));

    click(".notice", "Connect");
    eventually(() -> assertThat(text(".status-bar")).contains("No driver takes", "Read again"));
  }
}
