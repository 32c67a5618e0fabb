package dev.assay.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.bind.Mode;
import dev.assay.engine.core.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuarantineTest {
  private static final String ENTRIES = "_quarantine/out.parquet";
  private static final String STATES = "id, quarantine_state, quarantine_reprocessed";
  private static final String CONTRACT =
      """
      source: {path: in.csv, load_mode: incremental}
      lineage: {enabled: true}
      model: {fields: [{name: n, type: integer}, {name: day, type: date}]}
      quality: {row_rules: [{name: large, sql: n > 10}]}
      materialization: {target_path: out}
      """;

  private final Project project;

  QuarantineTest(@TempDir Path folder) {
    project = new Project(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {ENTRIES, "held"})
  void rowsThatPassAFixedRuleReachTheTargetOnce(String quarantine) throws IOException {
    project.contract(
        CONTRACT
            + "quarantine: {target: "
            + quarantine
            + "}\ntransformations: [{rename: {mappings: {amount: n}}}]");
    project
        .write("in.csv", "id,amount,day\na,20,2025-01-01\nb,7,2025-01-01\nc,1,2025-01-01\n")
        .run();
    project.write("in.csv", "id,amount,day\nd,20,31.01.2025\ne,many,2025-01-01\n").run();
    Files.delete(project.path("in.csv"));
    project.edit("n > 10", "n > 5").edit("type: date", "type: date, format: '%d.%m.%Y'");
    project.run(Mode.RECHECK, null);
    assertThat(project.run(Mode.RECHECK, null).stages().getFirst().counts().good()).isZero();
    assertThat(project.rows("out", "id, n, day, parse_filename(_lakelogic_source)"))
        .containsExactly(
            "a 20 2025-01-01 in.csv", "b 7 2025-01-01 in.csv", "d 20 2025-01-31 in.csv");
    assertThat(project.rows(quarantine, STATES))
        .filteredOn(row -> !row.contains("superseded"))
        .containsExactly(
            "b reprocessed true", "c active false", "d reprocessed true", "e active false");
    assertThat(project.rows(quarantine, "DISTINCT _lakelogic_raw ->> 'n'"))
        .containsExactly("-", "many");
    assertThat(project.verify().diagnostics()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{derive: {field: x, sql: sum(n) OVER ()}}|true",
        "{derive: {field: x, sql: (SELECT max(n) FROM source)}}|true",
        "{filter: n = max(n) OVER (), phase: post}|true",
        "{rollup: {aggregations: {x: sum(n)}}}|true",
        "{pivot: {id_vars: id, pivot_col: id, values: [1], value_cols: n, agg: sum}}|true",
        "{derive: {field: x, sql: uuid()}}|false",
        "{sql: 'SELECT id, n FROM source'}|false"
      })
  void aStepOverRowsTogetherDoesNotTakeTheQuarantinedOnesAlone(String step, boolean together) {
    project.contract(
        """
        source: {path: in.csv}
        transformations: [%s]
        quality: {row_rules: [{name: big, sql: n > 5}]}
        materialization: {strategy: append, target_path: out}
        """
            .formatted(step));
    project.write("in.csv", "id,n\n1,9\n2,3\n").run();

    String said = Project.said(project.edit("n > 5", "n > 0").attempt(Mode.RECHECK, null));

    assertThat(said).matches(together ? ".*works on rows together.*" : "");
  }

  @Test
  void eachRowPassesThePostStepsOnce() {
    project.contract(
        CONTRACT.replace("n > 10}", "n > 10, phase: pre}, {name: small, sql: n < 50, phase: post}")
            + "transformations: [{derive: {field: n, sql: n * 2}}]");
    project.write("in.csv", "id,n\nearly,6\nlate,40\ngood,11\n").run();
    project.edit("n > 10", "n > 5").edit("n < 50", "n < 100").run(Mode.RECHECK, null);
    assertThat(project.rows("out", "id, n")).containsExactly("early 12", "good 22", "late 80");
  }

  @Test
  void theRowsOfAFailedGateWaitForTheirFile() {
    project
        .contract(CONTRACT + "quarantine: {fail_on_quarantine: true}")
        .write("in.csv", "id,n\na,7\n");
    assertThat(project.attempt().failure()).isEqualTo(Failure.Kind.DATA);
    assertThat(Project.said(project.edit("n > 10", "n > 5").run(Mode.RECHECK, null)))
        .contains("1 quarantined rows stay active");
    project.run();
    assertThat(project.rows("out", "id")).containsExactly("a");
    assertThat(project.rows(ENTRIES, STATES)).containsExactly("a superseded false");
  }

  @Test
  void aSumIsNeverMadeOfTheReleasedRowsAlone() {
    project
        .contract(
            CONTRACT + "transformations: [{sql: 'SELECT id, sum(n) AS n FROM source GROUP BY id'}]")
        .write("in.csv", "id,n\na,7\na,20\n")
        .run();
    assertThat(Project.said(project.edit("n > 10", "n > 5").attempt(Mode.RECHECK, null)))
        .contains("--rebuild");
    assertThat(project.rows("out", "id, n")).containsExactly("a 20");
  }

  @Test
  void anEntryIsSupersededThoughItsRowNowReadsAnotherWay() {
    project
        .contract(CONTRACT.replace("incremental", "full"))
        .write("in.csv", "id,n,day\na,20,31.01.2025\nb,high,\nb,low,\n")
        .run();
    project
        .edit("type: date", "type: date, format: '%d.%m.%Y'")
        .write("in.csv", "id,n,day\na,20,31.01.2025\nb,high,\n")
        .run();
    assertThat(project.rows(ENTRIES, "id, _lakelogic_raw ->> 'n', quarantine_state"))
        .containsExactly("a - superseded", "b high active", "b high superseded", "b low active");
  }

  @Test
  void aNewMaskHidesEarlierEntriesAndBarsARecheck() {
    project.contract(CONTRACT).write("in.csv", "id,n\na,secret\n").run();
    project
        .edit("type: integer", "type: integer, masking: redact")
        .write("in.csv", "id,n\nb,20\n")
        .run();
    assertThat(project.rows(ENTRIES, "id, _lakelogic_raw")).containsExactly("a -");
    assertThat(Project.said(project.attempt(Mode.RECHECK, null))).contains("masked");
  }
}
