package dev.assay.engine;

import static dev.assay.engine.shape.Shape.Value.COUNT;
import static dev.assay.engine.shape.Shape.Value.FLAG;
import static dev.assay.engine.shape.Shape.Value.TEXT;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project.Grid;
import dev.assay.engine.Project.Result;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.StageReport;
import dev.assay.engine.shape.Checker;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.stored.Quarantine;
import dev.assay.engine.tally.Counts;
import dev.assay.engine.tally.MeasureResult;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Sequence;
import dev.assay.engine.yaml.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Replays the files of src/test/cases through a preview and a run. A fix for a wrong result adds a
 * case there, with the answer worked out from the contract.
 */
class CasesTest {
  private static final Shape.Block CASE =
      Shape.block(
          Key.required("name", TEXT, "What holds."),
          Key.required(
              "contract",
              TEXT,
              "Reads in.csv and overwrites out.parquet, unless it says otherwise."),
          Key.optional("csv", TEXT, "in.csv."),
          Key.optional("files", new Shape.Named(TEXT), "Other files."),
          Key.optional(
              "good",
              TEXT,
              "The target's columns and rows, in order, between bars. Null is a dash."),
          Key.optional(
              "quarantined",
              TEXT,
              "Some of the quarantine's columns; failed lists each row's rules. By default it has no rows."),
          Key.optional("counts", new Shape.Named(COUNT), "Counts, or a rule's failures, by name."),
          Key.optional("datasets", new Shape.Named(FLAG), "Whether dataset rules pass."),
          Key.optional("secret", Shape.TEXTS, "What no output and no message may hold."),
          Key.optional(
              "fault",
              Shape.choice("contract", "data", "resource"),
              "Whose fault it is that the run stops."),
          Key.optional("at", TEXT, "The text that the error underlines."),
          Key.optional("says", TEXT, "Part of a diagnostic."));

  @TempDir Path temp;

  @TestFactory
  Stream<DynamicNode> cases() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/cases"))) {
      return files.sorted().toList().stream()
          .map(
              file ->
                  DynamicContainer.dynamicContainer(file.getFileName().toString(), casesOf(file)));
    }
  }

  private Stream<DynamicTest> casesOf(Path file) {
    Node root = Yaml.parse(Yaml.read(file), problem -> assertThat(problem).isNull());
    assertThat(Checker.check("cases", root, new Shape.Many(CASE))).isEmpty();
    return ((Sequence) root)
        .items().stream()
            .map(item -> new Settings(item, CASE))
            .map(each -> DynamicTest.dynamicTest(each.text("name"), () -> replay(each)));
  }

  private void replay(Settings given) throws IOException {
    Project project = new Project(Files.createTempDirectory(temp, "case"));
    given.scalar("csv").ifPresent(csv -> project.write("in.csv", csv.text()));
    given.pairs("files").forEach((name, text) -> project.write(name.text(), text.text()));
    String contract = Project.completed(given.text("contract"));

    check(given, contract, project.preview(contract), given.text("name") + ", in the preview");
    Report report = project.report(contract);
    check(given, contract, project.resultOf(report), given.text("name") + ", in a run");
    assertThat(report.failure())
        .as(given.text("name"))
        .isEqualTo(
            given.has("fault")
                ? Failure.Kind.valueOf(given.word("fault").toUpperCase(Locale.ROOT))
                : null);
    if (given.has("fault")) {
      assertThat(project.folder().resolve("out.parquet")).doesNotExist();
    }
  }

  private static void check(Settings given, String contract, Result result, String what) {
    List<Diagnostic> errors = result.diagnostics().stream().filter(Diagnostic::isError).toList();
    given
        .texts("secret")
        .forEach(
            secret ->
                assertThat(result.diagnostics() + " " + result.good() + result.quarantined())
                    .as(what)
                    .doesNotContain(secret));
    given
        .scalar("says")
        .ifPresent(
            part ->
                assertThat(result.diagnostics())
                    .as(what)
                    .anyMatch(said -> said.message().contains(part.text())));
    if (given.has("fault")) {
      assertThat(errors).as(what).isNotEmpty();
      given
          .scalar("at")
          .ifPresent(
              at ->
                  assertThat(
                          errors.stream()
                              .map(
                                  error ->
                                      contract.substring(error.span().start(), error.span().end())))
                      .as(what)
                      .containsExactly(at.text()));
      return;
    }
    assertThat(errors).as(what).isEmpty();
    StageReport stage = result.stage();
    assertThat(stage.counts().addUp()).as(what).isTrue();
    if (given.has("good")) {
      List<String> lines = given.text("good").lines().toList();
      assertThat(String.join("|", result.good().columns())).as(what).isEqualTo(lines.getFirst());
      assertThat(result.good().lines(result.good().columns()))
          .as(what)
          .isEqualTo(lines.subList(1, lines.size()));
    }
    List<String> bad = requireNonNullElse(given.optional("quarantined"), "none").lines().toList();
    assertThat(withRuleNames(result.quarantined()).lines(List.of(bad.getFirst().split("\\|", -1))))
        .as(what)
        .isEqualTo(bad.subList(1, bad.size()));
    given
        .pairs("counts")
        .forEach(
            (name, count) ->
                assertThat(countOf(stage, name.text()))
                    .as(what + ": " + name.text())
                    .isEqualTo(Long.parseLong(count.text())));
    given
        .pairs("datasets")
        .forEach(
            (name, passes) ->
                assertThat(
                        stage.measures().stream()
                            .filter(measure -> measure.rule().label().name().equals(name.text()))
                            .map(MeasureResult::passed))
                    .as(what + ": " + name.text())
                    .containsExactly(Boolean.valueOf(passes.text())));
  }

  private static Grid withRuleNames(Grid grid) {
    int errors = grid.columns().indexOf(Quarantine.ERRORS);
    Pattern name = Pattern.compile("Rule failed: (.+?) \\(");
    return errors < 0
        ? grid
        : new Grid(
            Stream.concat(grid.columns().stream(), Stream.of("failed")).toList(),
            grid.rows().stream()
                .map(
                    row ->
                        Stream.concat(
                                row.stream(),
                                Stream.of(
                                    name.matcher(row.get(errors))
                                        .results()
                                        .map(found -> found.group(1))
                                        .sorted()
                                        .collect(joining(" "))))
                            .toList())
                .toList());
  }

  private static long countOf(StageReport stage, String name) {
    Counts counts = stage.counts();
    return switch (name) {
      case "source" -> counts.source();
      case "malformed" -> counts.malformed();
      case "deduplicated" -> counts.deduplicated();
      case "filtered" -> counts.filtered();
      case "added" -> counts.reshaped();
      case "removed" -> -counts.reshaped();
      case "total" -> counts.total();
      case "good" -> counts.good();
      default ->
          stage.rules().stream()
              .filter(rule -> rule.label().name().equals(name))
              .findFirst()
              .orElseThrow()
              .failed();
    };
  }
}
