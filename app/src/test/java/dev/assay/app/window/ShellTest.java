package dev.assay.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.app.window.model.Action;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.css.PseudoClass;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ShellTest extends WindowTest {
  @Test
  void aSampleIsCopiedAndItsStagesCanBePreviewed() {
    click(".welcome", "Customers");
    awaitExact();
    assertThat(folder.resolve("samples/crm/customers.yaml")).exists();
    assertThat(onFx(stage::getTitle)).contains("customers.yaml");

    click(".tool-strip", "Bronze");
    eventually(() -> assertThat(text(".flow-strip")).contains("Quarantined 0"));
    keys(Action.CLOSE_TAB);
    eventually(() -> assertThat(text(".recent")).contains("customers.yaml"));
  }

  @Test
  void aDataFileGivesAWorkingContract() {
    picked = folder.resolve("people.csv");
    click(".welcome", "Start from a data file");
    awaitExact();
    assertThat(onFx(stage::getTitle)).contains("people.csv");
    eventually(
        () ->
            assertThat(editorText())
                .contains("- {name: id, type: integer", "- {name: joined, type: date}"));
    keys(Action.ADD_RULE);
    eventually(() -> assertThat(editor().getSelectedText()).isEqualTo("IS NOT NULL"));
    write("< 106");
    eventually(() -> assertThat(text(".rules-pane")).contains("id_check 1"));

    keys(Action.SAVE);
    eventually(() -> assertThat(contract()).content().contains("sql: id < 106"));
  }

  @Test
  void dataFilesThatDifferInTheirExtensionGetADraftEach() throws IOException {
    Path json = Files.writeString(folder.resolve("people.json"), "[{\"town\": \"Ulm\"}]");
    interact(() -> shell.open(folder.resolve("people.csv")));
    awaitExact();
    interact(() -> shell.open(json));
    eventually(() -> assertThat(column("town")).containsExactly("Ulm"));
    assertThat(onFx(stage::getTitle)).startsWith("people-2.yaml for people.json");
    interact(() -> shell.open(folder.resolve("people.csv")));
    eventually(() -> assertThat(stage.getTitle()).startsWith("people.yaml for people.csv"));
  }

  @Test
  void anUnchangedCopyIsARecentFile() throws IOException {
    openContract(CONTRACT);
    picked = folder.resolve("copy.yaml");
    keys(Action.SAVE_AS);
    eventually(() -> assertThat(stage.getTitle()).startsWith("copy.yaml"));
    keys(Action.CLOSE_TAB);
    eventually(() -> assertThat(text(".recent")).containsSubsequence("copy.yaml", "people.yaml"));
  }

  @Test
  void savingKeepsLineEndsAndClosingAsksFirst() throws IOException {
    openContract(CONTRACT.replace("\n", "\r\n"));
    caretAfter(">= ");
    write("5");
    keys(Action.CLOSE_TAB);
    click(".question", "Cancel");
    assertThat(onFx(this::editorText)).contains(">= 50");

    keys(Action.CLOSE_TAB);
    type(KeyCode.ENTER);
    eventually(() -> assertThat(text(".welcome")).contains("Recent"));
    assertThat(Files.readString(contract()))
        .isEqualTo(CONTRACT.replace(">= 0", ">= 50").replace("\n", "\r\n"));
  }

  @Test
  void anOutsideChangeIsLoadedButNeverOverUnsavedText() throws IOException {
    openContract(CONTRACT);
    Files.writeString(contract(), CONTRACT.replace("paid", "theirs"));
    eventually(() -> assertThat(text(".rules-pane")).contains("theirs"));

    caretAfter(">= ");
    write("5");
    Files.writeString(contract(), CONTRACT);
    keys(Action.SAVE);
    eventually(() -> assertThat(text(".notice")).contains("changed outside"));
    assertThat(onFx(this::editorText)).contains(">= 50");
    click(".notice", "Load the file");
    eventually(() -> assertThat(editorText()).isEqualTo(CONTRACT));
  }

  @Test
  void aFileThatCanNoLongerBeReadIsSavedOverOnlyWhenTheUserSaysSo() throws IOException {
    openContract(CONTRACT);
    caretAfter(">= ");
    write("5");
    byte[] theirs = (CONTRACT + "# café\n").getBytes(StandardCharsets.ISO_8859_1);
    Files.write(contract(), theirs);

    keys(Action.SAVE);
    eventually(() -> assertThat(text(".notice")).contains("not UTF-8"));
    assertThat(contract()).hasBinaryContent(theirs);
    click(".notice", "Save mine over it");
    eventually(() -> assertThat(contract()).hasContent(CONTRACT.replace(">= 0", ">= 50")));
  }

  @Test
  void unsavedTextIsRecoveredAfterACrash() throws IOException {
    openContract(CONTRACT);
    caretAfter(">= ");
    write("5");
    File recovery = folder.resolve("state/recovery").toFile();
    eventually(
        () ->
            assertThat(recovery)
                .isDirectoryContaining(file -> file.getName().endsWith(".properties")));
    Path kept = recovery.listFiles(file -> file.getName().endsWith(".properties"))[0].toPath();
    String leftByACrash = Files.readString(kept).replaceFirst("owner=.*", "owner=1@1");
    interact(shell::close);
    eventually(() -> assertThat(kept).doesNotExist());
    Files.writeString(kept, leftByACrash);

    startShell();
    eventually(() -> assertThat(text(".notice")).contains("recovered"));
    assertThat(onFx(this::editorText)).contains(">= 50");
    assertThat(contract()).hasContent(CONTRACT);
  }

  @Test
  void thePaletteRunsCommandsAndTheThemeAndZoomAreRemembered() {
    keys(Action.PALETTE);
    write("dark").type(KeyCode.ENTER);
    keys(Action.ZOOM_IN);
    interact(shell::close);
    startShell();
    eventually(
        () ->
            assertThat(stage.getScene().getRoot().getPseudoClassStates())
                .contains(PseudoClass.getPseudoClass("dark")));
    assertThat(onFx(() -> stage.getScene().getRoot().getStyle())).contains("14");
  }

  @Test
  void aMissingFileIsAMessage() {
    picked = folder.resolve("gone.yaml");
    keys(Action.OPEN);
    eventually(() -> assertThat(text(".question")).contains("gone.yaml", "no such file"));
  }
}
