package dev.assay.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

class AuthoringTest extends WindowTest {
  @Test
  void aDroppedFileBecomesAParquetFile() {
    // A test cannot make the system drag a file, so this is the call that a drop makes.
    interact(() -> shell.open(folder.resolve("people.csv")));
    awaitExact();
    assertThat(onFx(this::editorText)).contains("bronze:", "{name: joined, type: date}");

    click(".dock-tabs", "Profile");
    click(".profile-pane", "email");
    eventually(
        () ->
            assertThat(text(".column-view"))
                .contains("7 rows · 6 distinct", "Trim spaces changes 1 row"));
    click(".column-view", "Add");
    eventually(() -> assertThat(editorText()).contains("trim: {fields: [email]}"));
    eventually(
        () ->
            assertThat(text(".column-view"))
                .contains("Must be an e-mail address quarantines 1 row"));
    click(".column-view", "Add");
    eventually(() -> assertThat(text(".column-view")).doesNotContain("Must be an e-mail address"));

    picked = folder.resolve("good.parquet");
    click(".tool-strip", "Export");
    click(".context-menu", "Good rows as Parquet");
    eventually(() -> assertThat(text(".notice")).contains("Exported 6 rows", "Malformed"));
    assertThat(measure("sum(id)", picked)).isEqualTo(622);
  }

  @Test
  void aFileInAnotherEncodingIsDraftedAtOneClick() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("old.csv"), "town,n\nKöln,1\n", StandardCharsets.ISO_8859_1);
    interact(() -> shell.open(file));
    eventually(() -> assertThat(text(".notice")).contains("old.csv is not UTF-8"));
    click(".notice", "Read it as windows-1252");
    eventually(
        () ->
            assertThat(editorText())
                .contains("encoding: windows-1252", "{name: n, type: integer}"));
    eventually(() -> assertThat(text(".sheet")).contains("Köln"));
  }

  @Test
  void aPinnedRowFailsOnceItsRuleIsLoosened() throws IOException {
    openContract(CONTRACT);
    rightClick("spend", "-5");
    click(".context-menu", "Pin as a test");
    eventually(() -> assertThat(text(".dock-tabs")).contains("Tests (1)"));

    caretAfter(">= ");
    write("-9");
    eventually(
        () ->
            assertThat(text(".tests-pane"))
                .contains("line 4 fails paid", "paid quarantined no row"));
  }

  @Test
  void aCellWritesARuleAndTheShownRowsAreExported() throws IOException {
    openContract(CONTRACT);
    rightClick("name", "Ada");
    click(".context-menu", "Quarantine rows with this value");
    eventually(() -> assertThat(text(".rules-pane")).contains("name_not_ada 1"));
    awaitExact();

    picked = folder.resolve("shown.csv");
    click(".rules-pane", "name_not_ada");
    eventually(() -> assertThat(column("name")).containsExactly("Ada"));
    click(".tool-strip", "Export");
    click(".context-menu", "Shown rows as CSV");
    eventually(() -> assertThat(text(".notice")).contains("Exported 1 row"));
    assertThat(picked).content().contains("101,Ada", "name_not_ada");
  }

  @Test
  void aCellWritesStepsThatReplaceAndFilter() throws IOException {
    openContract(CONTRACT);
    rightClick("name", "Ada");
    click(".context-menu", "Replace this value");
    eventually(() -> assertThat(editorText()).contains("map_values"));
    write("Adele");
    rightClick("name", "Adele");
    click(".context-menu", "Filter out rows with this value");
    eventually(() -> assertThat(editorText()).contains("IS DISTINCT FROM", "Adele"));
    awaitExact();

    click(".grid-bar", "Good");
    eventually(() -> assertThat(column("name")).isNotEmpty().doesNotContain("Ada", "Adele"));
  }

  private void rightClick(String column, String start) {
    eventually(() -> assertThat(column(column)).anyMatch(cell -> cell.startsWith(start)));
    clickOn(
        onFx(
            () ->
                cells(column)
                    .filter(cell -> cell.getAccessibleText().startsWith(start))
                    .findFirst()
                    .orElseThrow()),
        MouseButton.SECONDARY);
  }
}
