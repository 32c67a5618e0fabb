package dev.assay.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuthoringCommandsTest {
  @TempDir Path folder;
  private final StringWriter said = new StringWriter();

  @BeforeEach
  void draft() throws IOException {
    Files.writeString(folder.resolve("in.csv"), "id,note\n1,`a`\n2,b\n");
    assertThat(assay("init", "in.csv")).isZero();
  }

  @Test
  void initReplacesAContractOnlyWhenAsked() throws IOException {
    Files.writeString(folder.resolve("in.yaml"), "mine");

    assertThat(assay("init", "in.csv")).isEqualTo(2);
    assertThat(assay("init", "in.csv", "-o", "in.csv", "--force")).isEqualTo(2);
    assertThat(folder.resolve("in.yaml")).hasContent("mine");
    assertThat(assay("init", "in.csv", "--force")).isZero();
    assertThat(folder.resolve("in.yaml")).content().contains("silver:");
  }

  @Test
  void initNamesTheOptionThatReadsAnotherEncoding() throws IOException {
    Files.writeString(folder.resolve("old.csv"), "town,n\nKöln,1\n", StandardCharsets.UTF_16);

    assertThat(assay("init", "old.csv")).isEqualTo(3);
    assertThat(said.toString()).contains("--option encoding=utf-16");
  }

  @Test
  void diffWritesMarkdownInWhichValuesStayText() throws IOException {
    Files.writeString(
        folder.resolve("new.yaml"),
        Files.readString(folder.resolve("in.yaml"))
            .replace("row_rules:", "row_rules: [{name: short, sql: length(note) = 1}]"));

    assertThat(assay("diff", "in.yaml", "new.yaml", "--markdown")).isZero();
    assertThat(said.toString())
        .contains(
            "- **1 row newly quarantined**",
            "  - 1 by `short`",
            "`` in.csv:2: id = \"1\", note = \"`a`\" ``");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aFailedTestIsExitOneAndAFailureInJUnitXml() throws IOException {
    Files.writeString(
        folder.resolve("in.yaml"),
        "tests: [{name: words pass, rows: [{id: x}], expect: {good: 1}}]",
        StandardOpenOption.APPEND);

    assertThat(assay("test", "in.yaml", "--junit", "tests.xml")).isEqualTo(1);
    assertThat(folder.resolve("tests.xml")).content().contains("failures=\"1\"", "id_type");
  }

  @Test
  void exportTellsTheFormatFromTheName() {
    assertThat(assay("export", "in.yaml", "-o", "good.xlsx")).isZero();
    assertThat(assay("export", "in.yaml", "-o", "in.odcs.yaml")).isZero();
    assertThat(assay("export", "in.yaml", "-o", "good.doc")).isEqualTo(2);
    assertThat(said.toString())
        .contains("Wrote 2 rows", "Not carried over: the stage bronze", "End it in .parquet");
  }

  /** An argument with a dot is a file in the folder. */
  private int assay(String... args) {
    PrintWriter out = new PrintWriter(said, true);
    return new Assay(Map.of(), _ -> {})
        .execute(
            out,
            out,
            Stream.of(args)
                .map(arg -> arg.contains(".") ? folder.resolve(arg).toString() : arg)
                .toArray(String[]::new));
  }
}
