package dev.assay.engine.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.core.Job;
import dev.assay.engine.edit.Edits;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.inspect.Inspection;
import dev.assay.engine.inspect.RowId;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.live.Snapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExamplesTest {
  private static final String CONTRACT =
      Project.completed(
              """
          model:
            fields:
              - {name: id, type: int, required: true}
              - {name: email, masking: hash}
              - {name: spend, type: float}
          transformations:
            - rename: {from: cid, to: id}
            - upper: city
            - deduplicate: id
          quality:
            row_rules:
              - {name: paid, sql: spend >= 0}
              - {name: address, sql: "email LIKE '%@%'", allow_null: true}
          """)
          + "\n";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {cid: 1, spend: -5}                     | quarantined_by: [paid]                   | ``
      {spend: -5}                             | quarantined_by: [paid]                   | ``
      {cid: 1, spend: 5, city: Rome}          | rows: [{city: ROME, spend: 5, id: 1}]    | ``
      {cid: 1, spend: 5}, {cid: 1, spend: 6}  | good: 1, deduplicated: 1                 | ``
      {cid: 1, spend: 5}                      | quarantined_by: [paid]                   | paid quarantined no row.
      {cid: 1, spend: 5}, {cid: 2, spend: -1} | quarantined_by: [paid]                   | Not every row was quarantined. If that is meant, add good: 1.
      {cid: 1, spend: 5}                      | quarantined_by: [payd]                   | Unknown rule "payd". Did you mean "paid"?
      {cid: 1, spend: x}                      | good: 1                                  | Expected 1 good, but got 0. Quarantined by spend_type, paid.
      {cid: 1, spend: 5, city: Rome}          | rows: [{city: Rome}]                     | Expected city to be "Rome", but got "ROME".
      {cid: 1, spend: 5}                      | ``                                       | It expects nothing. Give it quarantined_by, good or rows.
      """)
  void runsOnItsOwnRows(String rows, String expect, String message) {
    TestResult result =
        results(
                CONTRACT
                    + "tests: [{name: a <test>, rows: ["
                    + rows
                    + "], expect: {"
                    + expect
                    + "}}]")
            .getFirst();

    assertThat(result.message()).isEqualTo(message);
    assertThat(JUnitXml.of("suite", List.of(result))).contains("a &lt;test&gt;\" time");
    assertThat(result.passed()).isEqualTo(message.isEmpty());
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anyRowCanBePinnedAndMaskedValuesStayOut() {
    Project project = new Project(folder);
    project.write(
        "in.csv",
        "cid,email,spend,city\n1,kim@example.org,5,Rome\n1,kim@example.org,6,\n2,lindqvist,-1,Oslo\n");
    String text = CONTRACT;
    try (Project.Editor editor = new Project.Editor(project);
        Evaluator evaluator = editor.preview.evaluator(new Job())) {
      Snapshot snapshot = editor.type(text);
      Pin pin =
          new Pin(new Inspection(evaluator, snapshot.flow(), null), snapshot.plan(), Map.of());
      for (int row = 0; row < 3; row++) {
        text = pin.of(new RowId(0, row)).apply(new Edits(text, "default")).edit().applyTo(text);
      }
    }

    assertThat(text)
        .contains("line 3 is a duplicate", "quarantined_by: [paid, address]", "city: ROME")
        .doesNotContain("kim", "lindqvist");
    assertThat(results(text)).extracting(TestResult::passed).containsExactly(true, true, true);
    assertThat(results(text.replace("spend >= 0", "spend >= -9").replace("upper", "lower")))
        .extracting(TestResult::passed)
        .containsExactly(false, true, false);
  }

  private List<TestResult> results(String text) {
    return TestResult.of(
        new Planner(Map.of()).plan(folder.resolve("contract.yaml"), text, Selection.ALL),
        null,
        Map.of(),
        new Job());
  }
}
