package dev.assay.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.app.window.model.Action;
import java.io.IOException;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class EditorTest extends WindowTest {
  @Test
  void completionWritesKeysColumnsAndFunctions() throws IOException {
    openContract(CONTRACT);
    caretAfter("spend >= 0");
    write(" AND leng");
    eventually(
        () -> assertThat(text(".pick-list")).contains("length", "The number of characters."));
    type(KeyCode.ENTER).write("em");
    eventually(() -> assertThat(text(".pick-list")).startsWith("email text"));
    type(KeyCode.ENTER, KeyCode.TAB).write(" > 3").type(KeyCode.ENTER).write("sev");
    click(".pick-list", "severity");
    click(".pick-list", "warning");

    eventually(
        () ->
            assertThat(editorText())
                .contains("sql: spend >= 0 AND length(email) > 3\n      severity: warning\n"));
    eventually(() -> assertThat(text(".flow-strip")).contains("Quarantined 2"));
  }

  @Test
  void aQuickFixAllowsEmptyValuesAndIsUndoneInOneStep() throws IOException {
    openContract(CONTRACT);
    caretAfter("name: paid");
    keys(Action.QUICK_FIX);
    click(".pick-list", "Allow empty values");
    eventually(
        () ->
            assertThat(editorText())
                .isEqualTo(CONTRACT.replace(">= 0\n", ">= 0\n      allow_null: true\n")));
    eventually(() -> assertThat(text(".since-save")).contains("0 newly quarantined", "1 released"));

    keys(Action.UNDO);
    eventually(() -> assertThat(editorText()).isEqualTo(CONTRACT));
  }

  @Test
  void helpExplainsTheKeyAtTheCaret() throws IOException {
    openContract(CONTRACT);
    caretAfter("strat");
    keys(Action.HELP_AT_CARET);
    eventually(() -> assertThat(text(".hover-card")).contains("strategy", "One of", "merge"));
  }

  @Test
  void findReplacesAndCommentsToggle() throws IOException {
    openContract(CONTRACT);
    keys(Action.FIND);
    write("PAID").type(KeyCode.ENTER);
    eventually(() -> assertThat(text(".find-bar")).contains("1 of 1"));
    keys(Action.REPLACE);
    write("settled");
    click(".find-bar", "Replace all");
    type(KeyCode.ESCAPE);
    eventually(() -> assertThat(text(".rules-pane")).contains("settled 3"));

    caretAfter("- trim");
    keys(Action.TOGGLE_COMMENT);
    eventually(() -> assertThat(editorText()).contains("\n  # - trim: [email]\n"));
    eventually(() -> assertThat(text(".flow-strip")).doesNotContain("trim"));
  }

  @Test
  void theCaretAndTheRulesListLeadToEachOther() throws IOException {
    openContract(CONTRACT);
    caretAfter("regex_m");
    eventually(() -> assertThat(marked("email", "danger")).containsExactly("cy.example.org"));
    eventually(() -> assertThat(column("name")).containsExactly("Cy"));

    click(".rules-pane .list-view", "paid");
    eventually(
        () -> assertThat(editor().getText(editor().getCurrentParagraph())).contains("name: paid"));
    eventually(() -> assertThat(column("name")).containsExactly("Cy", "Di", "Ed"));
    eventually(
        () ->
            assertThat(text(".rule-detail"))
                .contains("-5.0 ×1", "high ×1", "null ×1", "Allow empty values"));
    type(KeyCode.LEFT);
    eventually(() -> assertThat(column("name")).containsExactly("Ed"));
  }
}
