package dev.assay.engine.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.run.Report;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContractTest {
  private static final String TEXT =
      Project.completed("model: {fields: [{name: n, type: int, min: 0}]}");

  @TempDir Path folder;
  private Project project;

  @BeforeEach
  void writeData() {
    project = new Project(folder);
    project.write("in.csv", "n\n1\n2\n-3\n");
    project.write("contract.yaml", TEXT);
  }

  @Test
  void theManualsExampleRunsAsItStands() throws Exception {
    String example =
        Pattern.compile("(?s)```java\n(.*?)```")
            .matcher(Files.readString(Path.of("../docs/library.md")))
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    project.write("Example.java", example);
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                folder.resolve("Example.java").toString(),
                project.contract().toString())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .contains("default: 2 good, 1 quarantined");
    assertThat(java.waitFor()).isZero();
    assertThat(Project.read(folder.resolve("out.parquet")).rows()).hasSize(2);
  }

  @Test
  void aDryRunCountsAnotherSourceAndWritesNothing() {
    project.write("other.csv", "n\n-1\n-2\n");
    Report report =
        Contract.read(project.contract())
            .withSource(folder.resolve("other.csv").toString())
            .dryRun();

    assertThat(report.stages().getFirst().counts().quarantined()).isEqualTo(2);
    assertThat(folder.resolve("out.parquet")).doesNotExist();
  }

  @Test
  void faultsAreReportedAndNotThrown() {
    Contract contract = Contract.of(project.contract(), TEXT.replace("in.csv", "'${INPUT_FILE}'"));
    assertThat(contract.check().diagnostics().getFirst().message()).contains("INPUT_FILE");

    Contract sound = contract.withVariables(Map.of("INPUT_FILE", "in.csv"));
    assertThat(sound.check().status()).isEqualTo("ok");
    assertThat(sound.withStage("gold").run().status()).isEqualTo("error");
    assertThat(sound.withEnvironment("live").run().status()).isEqualTo("error");
  }
}
