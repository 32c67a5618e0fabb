package dev.assay.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.bind.Mode;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.language.Selection;
import dev.assay.engine.tally.Counts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each run is also held against a dry run, which computes the nodes as a preview does. */
class PipelineFileTest {
  private static final String HEAD = "connections: {here: {type: local, base_path: .}}\nnodes:\n";
  private static final String STATEFUL =
      "incremental: {mode: stateful, column: file_modified_date}";

  @TempDir Path folder;
  private Project project;

  @BeforeEach
  void start() {
    project = new Project(folder);
  }

  @Test
  void aStatefulReadTakesEachFileOnceEvenALateOne() throws IOException {
    node(
        STATEFUL,
        "contracts: [{type: row_count, min: 1}]",
        "mode: append, options: {mergeSchema: true}");
    dated("in/a.csv", "id\n1\n", Instant.parse("2025-02-01T10:00:00Z"));
    project.run();
    dated("in/b.csv", "id,note\n2,new\n", Instant.parse("2025-01-01T10:00:00Z"));
    project.run();
    project.run();

    assertThat(project.rows("raw", "id, note, file_modified_date"))
        .containsExactly("1 - 2025-02-01 10:00:00+00", "2 new 2025-01-01 10:00:00+00");
  }

  @Test
  void aRollingWindowReadsBackFromNowByAColumnOrByFiles() throws IOException {
    LocalDate today = LocalDate.now(ZoneOffset.UTC);
    dated(
        "in/a.csv",
        "id,day\n1," + today + "\n2," + today.minusDays(9) + "\n3,soon\n",
        Instant.now());
    dated(
        "in/b.csv",
        "id,day\n4," + today.minusDays(1) + "\n",
        Instant.now().minus(Duration.ofDays(4)));
    node(
        "incremental: {mode: rolling_window, column: day, lookback: 3, unit: day}",
        "",
        "mode: overwrite");

    assertThat(project.run().quarantined()).isEqualTo(1);
    assertThat(project.rows("raw", "id")).containsExactly("1", "4");
    project.edit("column: day", "column: file_modified_date").run();
    assertThat(project.rows("raw", "id")).containsExactly("1", "2", "3");
  }

  @Test
  void aNewColumnStopsTheRunWhereMergeSchemaIsFalse() {
    node(STATEFUL, "", "mode: append, options: {mergeSchema: false}");
    project.write("in/a.csv", "id\n1\n").run();

    refused(project.write("in/b.csv", "id,note\n2,new\n").attempt(), "no column note");
    assertThat(project.rows("raw", "id")).containsExactly("1");
  }

  @Test
  void badRecordsGoToTheirPathUnlessTheModeIsFailfast() {
    node(
        "options: {mode: PERMISSIVE, badRecordsPath: errors/, columnNameOfCorruptRecord: _corrupt}",
        "",
        "mode: append");
    project.write("in/a.csv", "id,qty\n1,5\n2,6,oops\n").run();

    assertThat(project.rows("errors", "line, _corrupt")).containsExactly("3 2,6,oops");
    refused(project.edit("PERMISSIVE", "FAILFAST").attempt(), "malformed_records");
    assertThat(project.rows("raw", "id")).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource({"'id'", "''"})
  void anEmptyFileFailsRowCountOrWarns(String content) {
    node("", "contracts: [{type: row_count, min: 1, on_fail: fail}]", "mode: append");

    refused(project.write("in/a.csv", content).attempt(), "row_count");
    assertThat(Project.said(project.edit("on_fail: fail", "on_fail: warn").run(Mode.NEXT, null)))
        .contains("row_count");
  }

  @Test
  void volumeDropComparesWithTheMeanOfTheRunsThatStoredSomething() {
    node(
        STATEFUL,
        "contracts: [{type: volume_drop, threshold: 0.5, lookback_days: 3}]",
        "mode: append");
    project.write("in/a.csv", "id\n" + "1\n".repeat(120)).run();
    project.run();
    project.write("in/b.csv", "id\n" + "2\n".repeat(80)).run();

    refused(project.write("in/c.csv", "id\n" + "3\n".repeat(49)).attempt(), "volume_drop");
    assertThat(project.write("in/c.csv", "id\n" + "3\n".repeat(50)).run().good()).isEqualTo(50);
  }

  @Test
  void replaceWhereKeepsTheOtherRowsAndRefusesRowsOutsideIt() throws IOException {
    node("", "", "mode: overwrite, options: {partitionBy: [file_date]}");
    dated("in/jan.csv", "id\nwrong\n", Instant.parse("2025-01-10T23:59:00Z"));
    dated("in/feb.csv", "id\nkept\n", Instant.parse("2025-02-10T08:00:00Z"));
    dated("redo/jan.csv", "id\nright\n", Instant.parse("2025-01-11T08:00:00Z"));
    project.run();
    project.edit("[file_date]", "[file_date], replaceWhere: \"file_date <= '2025-01-15'\"");

    refused(project.attempt(), "replaceWhere does not hold for 1");
    project.edit("in/*", "redo/*").run();
    project.run();
    assertThat(project.rows("raw", "id")).containsExactly("kept", "right");
    assertThat(project.files("raw/file_date=2025-01-11")).hasSize(1);
  }

  @Test
  void nodesRunByTheirDependenciesAndPassOnOnlyNewRows() {
    project
        .write("plans.csv", "plan,fee\nfree,0\npro,9\n")
        .contract(
            HEAD
                + """
          - name: totals
            depends_on: [clean, plans]
            transform:
              steps:
                - sql: SELECT plan, fee FROM clean JOIN plans USING (plan)
                - SELECT plan, sum(fee) AS fees FROM df GROUP BY plan
            write: {connection: here, path: totals.parquet}
          - name: clean
            depends_on: [raw]
            transform: {steps: [{sql: 'SELECT id, lower(plan) AS plan FROM df'}]}
            validation:
              tests: [{type: accepted_values, column: plan, values: [free, pro], on_fail: quarantine}]
            write: {connection: here, table: clean, format: parquet, mode: append}
          - name: plans
            read: {connection: here, path: plans.csv}
          - name: raw
            read: {connection: here, path: in/*.csv, %s}
            write: {connection: here, table: raw, format: parquet, mode: append}
        """
                    .formatted(STATEFUL));
    project.write("in/a.csv", "id,plan\n1,PRO\n2,gold\n").run();
    Report second = project.write("in/b.csv", "id,plan\n3,Pro\n4,free\n").run(Mode.NEXT, null);

    assertThat(second.stages())
        .map(StageReport::stage)
        .containsExactly("plans", "raw", "clean", "totals");
    assertThat(project.rows("clean", "id")).containsExactly("1", "3", "4");
    assertThat(project.rows("_quarantine/clean.parquet", "id")).containsExactly("2");
    assertThat(project.rows("totals.parquet", "plan, fees::INT"))
        .containsExactly("free 0", "pro 18");
  }

  @Test
  void anUpsertReplacesRowsByTheirKeys() {
    node(STATEFUL, "", "mode: upsert, options: {keys: [id]}");
    project.write("in/a.csv", "id,v\n1,a\n2,a\n").run();
    project.write("in/b.csv", "id,v\n2,b\n").run();

    assertThat(project.rows("raw", "id, v")).containsExactly("1 a", "2 b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "type: not_null, columns: [mail]|1", "type: unique, columns: [id]|2",
        "type: accepted_values, column: n, values: [9, 10]|1", "type: range, column: n, max: 10|1",
        "type: regex_match, column: mail, pattern: '@', allow_null: true|1",
            "type: custom_sql, condition: n > id * 5|2"
      })
  void aTestStopsQuarantinesOrWarns(String test, int failing) {
    project.write("in/a.csv", "id,n,mail\n1,9,a@x\n2,10,b\n2,9,\n3,100,d@x\n");
    node("", "validation: {tests: [{" + test + ", on_fail: fail}]}", "mode: overwrite");

    refused(project.attempt(), "fails on " + failing + " of 4 rows");
    assertThat(project.path("raw")).doesNotExist();
    assertThat(project.edit("on_fail: fail", "on_fail: quarantine").run().good())
        .isEqualTo(4 - failing);
    Counts warned = project.edit("on_fail: quarantine", "on_fail: warn").run();
    assertThat(warned.good()).isEqualTo(4);
  }

  @Test
  void aGateStopsARunThatQuarantinesTooMuch() {
    project.write("in/a.csv", "n\n1\n2\n3\n40\n");
    node(
        "",
        "validation: {tests: [{type: range, column: n, max: 9, on_fail: quarantine}], gate: {require_pass_rate: 0.76}}",
        "mode: append");

    refused(project.attempt(), "pass_rate");
    assertThat(project.edit("0.76", "0.75").run().good()).isEqualTo(3);
  }

  @Test
  void anEnvironmentChangesConnectionsAndVars() {
    project
        .write("in/a.csv", "n\n1\n2\n3\n")
        .contract(
            """
        vars: {least: 1}
        connections: {in: {base_path: in}, out: {base_path: dev}}
        environments:
          prod: {vars: {least: 3}, connections: {out: {base_path: '${ROOT}'}}}
        nodes:
          - name: raw
            read: {connection: in, path: a.csv, filter: 'n >= ${vars.least}'}
            write: {connection: out, path: raw.parquet}
        """)
        .run();
    new Runner(Map.of("ROOT", "prod"))
        .run(
            new RunRequest(
                project.path("contract.yaml"),
                project.text(),
                Selection.of(null, "prod"),
                false,
                false),
            new Job());

    assertThat(project.rows("dev/raw.parquet", "n")).hasSize(3);
    assertThat(project.rows("prod/raw.parquet", "n")).containsExactly("3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{name: a, read: {connection: hera, path: a.csv}}|Did you mean \"here\"",
        "{name: a, depends_on: [b]}, {name: b, depends_on: [a]}|cycle",
        "{name: a, depends_on: [nobody]}|Unknown node",
        "{name: a, read: {connection: here, path: a.csv}}, {name: A, depends_on: a}|Two nodes",
        "{name: a}|needs read",
        "{name: a, read: {connection: here, path: '${vars.x}'}}|Unknown var",
        "{name: a, read: {connection: here, path: a.csv, filter: \"n = '${REGION}'\"}}|${REGION} would stay",
        "{name: a, read: {connection: here, path: a.csv, options: {inferSchema: true}}}|inferSchema",
        "{name: a, read: {connection: here, path: a.csv}, transformer: scd2}|transformer",
        "{name: a, read: {connection: here, path: a.csv}, contracts: [{type: row_count}]}|min or max",
        "{name: a, read: {connection: here, path: a.csv}, write: {connection: here, path: b.csv, mode: upsert}}|needs keys"
      })
  void aWrongNodeIsNamedAtItsLine(String nodes, String message) {
    Report report = project.write("a.csv", "n\n1\n").contract(HEAD + "  [" + nodes + "]").attempt();

    assertThat(report.failure()).isEqualTo(Failure.Kind.CONTRACT);
    assertThat(report.diagnostics())
        .first()
        .satisfies(
            problem -> {
              assertThat(problem.message()).contains(message);
              assertThat(problem.span().line()).isEqualTo(3);
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "name: a, read: {connection: hera, path: a.csv}|hera",
        "name: a, read: {connection: here, pth: a.csv}|pth",
        "name: a, raed: {connection: here, path: a.csv}|raed",
        "name: a, depends_on: b|cycle",
        "name: a, read: {connection: here, path: '${vars.x}'}|Unknown var",
        "name: a, read: {connection: '${vars.x}', path: a.csv}|Unknown var",
        "name: a, read: {connection: here, path: a.csv, filter: 'n > ${vars.x}'}|Unknown var",
        "name: a, %s, contracts: [{type: row_count, min: '${vars.x}'}]|Unknown var",
        "name: a, %s, write: {connection: here, path: b.csv, mode: '${vars.x}'}|Unknown var",
        "name: c, %s, write: {connection: hera, path: c.csv}}, {name: a, %s, depends_on: c, transform: {steps: [{sql: FROM c}]}|hera",
        "name: a, %s, write: {conection: here, path: b.csv}|conection",
        "name: a, %s, write: {connection: here, path: b.csv, mode: upsert}|needs keys",
        "name: a, %s, validation: {quarantine: {path: q.parquet}}|connection"
      })
  void aMistakeInANodeIsToldOnce(String node, String word) {
    String wrong = node.replace("%s", "read: {connection: here, path: a.csv}");
    project
        .write("a.csv", "n\n1\n")
        .contract(HEAD + "  [{" + wrong + "}, {name: b, depends_on: a}]");

    assertThat(project.attempt().diagnostics()).singleElement().asString().contains(word);
  }

  @Test
  void anUnknownVarInAConnectionIsToldOnce() {
    project.contract(
        HEAD.replace("base_path: .", "base_path: '${vars.x}'")
            + "  [{name: a, read: {connection: here, path: a.csv}}]");

    assertThat(project.attempt().diagnostics()).singleElement().asString().contains("Unknown var");
    assertThat(project.preview(project.text()).diagnostics()).hasSize(1);
  }

  private void node(String read, String more, String write) {
    project.contract(
        HEAD
            + """
          - name: raw
            read: {connection: here, format: csv, path: in/*.csv, %s}
            %s
            write: {connection: here, table: raw, format: parquet, %s}
        """
                .formatted(read, more, write));
  }

  private void dated(String name, String text, Instant time) throws IOException {
    Files.setLastModifiedTime(project.write(name, text).path(name), FileTime.from(time));
  }

  private static void refused(Report report, String message) {
    assertThat(Project.said(report)).contains(message);
    assertThat(report.failure()).isEqualTo(Failure.Kind.DATA);
  }
}
