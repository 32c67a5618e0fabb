package dev.assay.engine.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.Project.Editor;
import dev.assay.engine.Project.Result;
import dev.assay.engine.language.Grammar;
import dev.assay.engine.language.PipelineGrammar;
import dev.assay.engine.run.Report;
import dev.assay.engine.shape.Checker;
import dev.assay.engine.tally.MeasureResult;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocsTest {
  private static final Path DOCS = Path.of("../docs");

  @TempDir Path folder;

  @Test
  void theReferenceAndTheSchemaAreThoseOfTheKeys() throws IOException {
    for (var page :
        Map.of(
                "reference.md",
                Reference.text(),
                "contract.schema.json",
                JsonSchema.text("contract", Grammar.CONTRACT),
                "pipeline-reference.md",
                Reference.pipelineText(),
                "pipeline.schema.json",
                JsonSchema.text("pipeline", PipelineGrammar.FILE))
            .entrySet()) {
      if (Boolean.getBoolean("docs.update")) {
        Files.writeString(DOCS.resolve(page.getKey()), page.getValue());
      }
      assertThat(Files.readString(DOCS.resolve(page.getKey())).equals(page.getValue()))
          .as(
              "docs/%s is out of date. Run: ./build test -pl engine -Dtest=DocsTest -Ddocs.update=true",
              page.getKey())
          .isTrue();
    }
  }

  @Test
  void everyExampleOfTheReferenceRunsAndDoesSomething() {
    Project project = new Project(folder);
    project.write("in.csv", Reference.ORDERS);
    project.write("plans.csv", Reference.PLANS);
    String links = "links: [{name: plans, path: plans.csv}]\n";
    try (Editor editor = new Editor(project)) {
      Result plain = editor.result(editor.type(Project.completed(links)));
      for (String example : Reference.EXAMPLES.values()) {
        Result result = editor.result(editor.type(Project.completed(links + example)));

        assertThat(result.diagnostics()).as(example).isEmpty();
        if (example.contains("dataset_rules")) {
          assertThat(result.stage().measures())
              .as(example)
              .singleElement()
              .matches(MeasureResult::passed);
        } else {
          assertThat(result.good().rows()).as(example).isNotEmpty();
          assertThat(result.good()).as(example).isNotEqualTo(plain.good());
        }
      }
    }
  }

  @Test
  void theYamlInTheManualHasOnlyKeysThatExist() throws IOException {
    List<String> blocks = new ArrayList<>();
    try (Stream<Path> pages = Files.list(DOCS)) {
      for (Path page :
          Stream.concat(pages, Stream.of(Path.of("../README.md")))
              .filter(file -> file.toString().endsWith(".md"))
              .toList()) {
        Pattern.compile("(?s)```yaml\n(.*?)```")
            .matcher(Files.readString(page))
            .results()
            .forEach(block -> blocks.add(block.group(1)));
      }
    }

    assertThat(blocks).isNotEmpty();
    for (String block : blocks) {
      Mapping root = (Mapping) Yaml.parse(block, _ -> {});
      assertThat(
              Checker.check(
                  "the file",
                  root,
                  Grammar.isPipelineFile(root) ? PipelineGrammar.FILE : Grammar.CONTRACT))
          .as(block)
          .isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"crm/customers.yaml, 3", "orders/orders.yaml, 5"})
  void theSamplesGoThroughEveryLayer(String sample, int stages) throws IOException {
    Path origin = Path.of("../sample-data").resolve(sample);
    try (Stream<Path> files = Files.list(origin.getParent())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }

    Report report = new Project(folder).report(Files.readString(origin));

    assertThat(report.failure()).as(report.diagnostics().toString()).isNull();
    assertThat(report.stages())
        .hasSize(stages)
        .allMatch(stage -> stage.counts().good() > 0)
        .anyMatch(stage -> stage.counts().quarantined() > 0);
  }
}
