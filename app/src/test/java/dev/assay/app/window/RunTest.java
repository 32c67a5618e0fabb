package dev.assay.app.window;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.app.window.model.Action;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class RunTest extends WindowTest {
  @Test
  void runSaysWhatItWillWriteAndThenWritesIt() throws IOException {
    openContract(CONTRACT);
    keys(Action.RUN);
    eventually(
        () ->
            assertThat(text(".question"))
                .contains(
                    "Merges its good rows into",
                    "A merge keeps the rows of earlier runs",
                    "Rebuild"));
    assertThat(folder.resolve("out")).doesNotExist();

    type(KeyCode.ENTER);
    eventually(
        () -> assertThat(text(".notice")).contains("3 rows written, 3 quarantined, 1 malformed"));
    assertThat(measure("count(*)", folder.resolve("out/people.parquet"))).isEqualTo(3);
  }

  @Test
  void aRunThatFailsADatasetRuleSaysSo() throws IOException {
    openContract(
        CONTRACT.replace(
            "quality:\n", "quality:\n  dataset_rules: [{name: many, sql: count(*) > 99}]\n"));
    keys(Action.RUN);
    click(".question .choices", "Run");
    eventually(() -> assertThat(text(".notice")).contains("1 malformed, 1 dataset rule failed."));
  }

  @Test
  void aTargetInABucketIsNamedByItsAddress() throws IOException {
    // The folder that stands for a bucket, so that no server is needed.
    openContract(CONTRACT.replace("out/people", ".assay/s3/lake/people"));
    keys(Action.RUN);
    eventually(
        () ->
            assertThat(text(".question"))
                .contains("into s3://lake/people.parquet", "s3://lake/_quarantine/people.parquet"));
    type(KeyCode.ENTER);
    click(".notice", "Copy the target");
    eventually(
        () ->
            assertThat(Clipboard.getSystemClipboard().getString())
                .isEqualTo("s3://lake/people.parquet"));
  }

  @Test
  void anIncrementalSourceShowsAllOrOnlyWhatIsNew() throws IOException {
    openContract(
        CONTRACT.replace("path: people.csv", "path: people*.csv\n  load_mode: incremental"));
    keys(Action.RUN);
    eventually(() -> assertThat(text(".question")).contains("Merges"));
    type(KeyCode.ENTER);
    eventually(() -> assertThat(text(".notice")).contains("written"));
    Files.writeString(
        folder.resolve("people2.csv"),
        "id,name,email,joined,spend\n108,Hal,h@example.org,2024-07-01,1\n");
    eventually(() -> assertThat(text(".flow-strip")).contains("Source 9"));

    click(".tool-strip", "Only what is new");
    eventually(() -> assertThat(column("name")).containsExactly("Hal"));
  }

  @Test
  void editingGoesOnDuringARunThatCanBeCancelled() throws IOException {
    String tables = IntStream.range(0, 16).mapToObj("source t%d"::formatted).collect(joining(", "));
    String sum =
        IntStream.range(0, 16).mapToObj("length(t%d.name)"::formatted).collect(joining(" + "));
    openContract(
        CONTRACT
            + """
        stages:
          endless:
            transformations: [{sql: "SELECT sum(%s) AS id FROM %s"}]
            materialization: {target_path: out/endless.parquet}
        """
                .formatted(sum, tables));
    keys(Action.RUN);
    click(".question .choices", "Run");
    caretAfter(">= ");
    write("10");
    eventually(() -> assertThat(text(".flow-strip")).contains("Quarantined 4"));

    click(".activity", "Cancel");
    eventually(() -> assertThat(text(".notice")).contains("Cancelled"));
    assertThat(folder.resolve("out/endless.parquet")).doesNotExist();
  }

  @Test
  void aWrongContractIsRefusedWithItsLine() throws IOException {
    openContract(CONTRACT.replace("spend >= 0", "spent >= 0"));
    keys(Action.RUN);
    eventually(() -> assertThat(text(".notice")).contains("Nothing was run. Line 7", "spent"));
    click(".dock-tabs", "Problems");
    click(".problems-pane", "Change spent to spend");
    eventually(() -> assertThat(editorText()).isEqualTo(CONTRACT));
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void exportsTheQuarantinedRows() throws IOException {
    openContract(CONTRACT);
    picked = folder.resolve("bad.parquet");
    click(".tool-strip", "Export");
    click(".context-menu", "Quarantined rows");
    eventually(() -> assertThat(text(".notice")).contains("Exported 3 rows"));
    assertThat(measure("count(*)", picked)).isEqualTo(3);
  }
}
