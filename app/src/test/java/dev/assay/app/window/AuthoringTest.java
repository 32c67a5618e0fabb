package dev.assay.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.core.Job;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.sql.Sql;
import java.io.IOException;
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
    try (Database database = Database.open();
        Session session = database.session(new Job())) {
      assertThat(session.number("SELECT sum(id) FROM read_parquet(" + Sql.file(picked) + ")"))
          .isEqualTo(622);
    }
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
