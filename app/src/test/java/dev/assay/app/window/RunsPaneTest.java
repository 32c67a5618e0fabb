package dev.assay.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.core.Job;
import dev.assay.engine.language.Selection;
import dev.assay.engine.run.RunRequest;
import dev.assay.engine.run.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RunsPaneTest extends WindowTest {
  private void runElsewhere(String text) {
    assertThat(
            new Runner(Map.of())
                .run(new RunRequest(contract(), text, Selection.ALL, false, false), new Job())
                .failure())
        .isNull();
  }

  @Test
  void showsRunsAsTheyHappenAndOpensAPastOne() throws IOException {
    openContract(CONTRACT);
    click(".dock-tabs", "Runs");
    eventually(() -> assertThat(text(".runs-pane")).contains("No runs yet"));

    runElsewhere(CONTRACT + "# as it was");
    Files.writeString(
        folder.resolve("people.csv"),
        "id,name,email,joined,spend,note\n200,Hal,hal.example.org,2024-07-01,1,new\n201,Ivy,i@example.org,2024-07-01,1,\n");
    runElsewhere(CONTRACT);
    eventually(
        () ->
            assertThat(text(".runs-pane"))
                .containsSubsequence("1 good, 1 quarantined", "3 good, 3 quarantined"));
    assertThat(onFx(() -> text(".charts")))
        .contains("max 8", "max 50.0%", "paid", "email_regex_match");

    click(".run-line", "1 good");
    eventually(() -> assertThat(text(".run-card")).contains("added note"));
    click(".run-card", "Close");
    click(".run-line", "3 good");
    click(".run-card", "Quarantine");
    eventually(
        () -> assertThat(text(".run-card")).contains("3 rows", "high", "Cy").doesNotContain("Hal"));
    click(".run-card", "Contract");
    eventually(() -> assertThat(text(".run-card")).contains("# as it was"));
  }
}
