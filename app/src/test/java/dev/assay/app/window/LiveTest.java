package dev.assay.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.app.window.model.Action;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class LiveTest extends WindowTest {
  @Test
  void typingARuleChangesTheCountsAndMarksItsRows() throws IOException {
    openContract(CONTRACT);
    eventually(
        () ->
            assertThat(text(".flow-strip"))
                .contains("Source 8", "malformed −1", "deduplicate −1", "Good 3", "Quarantined 3"));

    caretAfter("spend >= ");
    write("10");

    eventually(
        () ->
            assertThat(text(".flow-strip"))
                .contains("Good 2", "Quarantined 4", "1 newly quarantined", "0 released"));
    eventually(
        () ->
            assertThat(marked("spend", "danger"))
                .containsExactly("40.0", "-5.0", "“high”", "null"));
    eventually(() -> assertThat(texts(".margin .badge")).containsSequence("4", "1"));
    eventually(() -> assertThat(text(".rules-pane")).contains("paid 4 2 1 +1"));

    click(".since-save", "1 newly");
    eventually(() -> assertThat(column("name")).containsExactly("Bo"));
  }

  @Test
  void aBrokenRuleNeverPassesAndLeavesTheOthersAlive() throws IOException {
    openContract(CONTRACT);
    caretAfter("sql: spen");
    write("n");

    eventually(
        () ->
            assertThat(text(".status-bar"))
                .contains("without the 1 rule that cannot be evaluated"));
    eventually(() -> assertThat(texts(".margin .badge")).containsSequence("cannot evaluate", "1"));
    eventually(() -> assertThat(text(".ink-error")).isEqualTo("spennd"));

    keys(Action.QUICK_FIX);
    click(".pick-list", "Change spennd to spend");
    eventually(() -> assertThat(editorText()).isEqualTo(CONTRACT));
  }

  @Test
  void theLastGoodResultsStayVisiblyStaleWhileTheYamlDoesNotParse() throws IOException {
    openContract(CONTRACT);
    caretAfter("path: ");
    write("[");

    eventually(() -> assertThat(text(".status-bar")).contains("Out of date", "Line 2"));
    eventually(() -> assertThat(text(".flow-strip:unsettled")).contains("Good 3"));
    eventually(() -> assertThat(text(".grid-flag")).contains("Out of date"));
    eventually(() -> assertThat(column("name")).hasSize(7));
  }

  @Test
  void aChangedOrVanishedDataFileIsNoticed() throws IOException {
    openContract(CONTRACT);
    Files.writeString(
        folder.resolve("people.csv"), PEOPLE + "108,Hal,hal@example.org,2024-07-01,1\n");
    eventually(() -> assertThat(text(".flow-strip")).contains("Source 9", "Good 4"));

    Files.delete(folder.resolve("people.csv"));
    eventually(() -> assertThat(text(".status-bar")).contains("Out of date", "people.csv"));
    assertThat(onFx(this::editorText)).isEqualTo(CONTRACT);
  }

  @Test
  void everyNumberOfTheFlowOpensItsRows() throws IOException {
    openContract(CONTRACT);
    click(".flow-strip", "deduplicate");
    eventually(() -> assertThat(column("joined")).containsExactly("2024-01-09"));
    click(".flow-strip", "malformed");
    eventually(
        () ->
            assertThat(column("record"))
                .containsExactly("107,Gus,gus@example.org,2024-06-02,10,surplus"));
    click(".flow-strip", "Types");
    eventually(() -> assertThat(column("name")).containsExactly("Di"));
    click(".flow-strip", "Good");
    eventually(() -> assertThat(column("name")).containsExactly("Ada", "Bo", "Flo"));
  }

  @Test
  void oneClickPinsWhatWasDetected() throws IOException {
    Files.writeString(folder.resolve("people.csv"), PEOPLE.replace(',', ';'));
    openContract(CONTRACT);
    eventually(() -> assertThat(text(".status-bar")).contains("semicolon"));

    click(".status-bar", "Pin");
    eventually(
        () ->
            assertThat(editorText()).contains("  options:\n", "    delimiter: ';'\n", "# Refunds"));
    eventually(
        () ->
            assertThat(text(".status-bar")).contains("Exact, on all 8 rows").doesNotContain("Pin"));
  }
}
