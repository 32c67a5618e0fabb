package dev.assay.engine.odcs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.tally.MeasureResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OdcsTest {
  private static final String ROWS =
      "id,plan,day,n\n1,free,31.01.2024,5\n2,gold,31.01.2024,5\n,free,31.01.2024,5\n4,free,31.01.2024,0\n5,free,2024,5\n6,,01.02.2024,\n6,paid,01.02.2024,99\n";

  @TempDir Path folder;

  @Test
  void anImportedContractRunsAndNamesWhatItLeftOut() {
    Translation imported =
        read(
            """
        apiVersion: v3.1.0
        kind: DataContract
        id: plans
        servers: [{server: here, type: local, path: in.csv, format: csv}]
        price: {priceAmount: 9}
        schema:
          - name: plans
            properties:
              - {name: id, logicalType: integer, primaryKey: true, unique: true}
              - name: plan
                logicalType: string
                quality: [{metric: invalidValues, arguments: {validValues: [free, paid]}, mustBe: 0}]
              - {name: day, logicalType: date, logicalTypeOptions: {format: dd.MM.yyyy}}
              - name: n
                logicalType: number
                logicalTypeOptions: {exclusiveMinimum: 0}
                quality: [{metric: nullValues, unit: percent, mustBeLessThan: 50}]
            quality:
              - {metric: rowCount, mustBeBetween: [3, 10]}
              - {metric: duplicateValues, arguments: {properties: [id, plan]}, mustBe: 0}
              - {name: total, type: sql, query: 'SELECT sum(n) FROM {object}', mustBe: 104}
              - {name: scan, type: custom, engine: soda, implementation: x}
        """);

    Project.Result result = new Project(folder).run(imported.text());
    assertThat(result.good().lines(List.of("id")))
        .as("%s", result.diagnostics())
        .containsExactly("1", "6", "6");
    assertThat(result.stage().measures())
        .extracting(measure -> measure.rule().label().name() + " " + measure.passed())
        .containsExactly(
            "id_unique false",
            "n_nullValues true",
            "rowCount false",
            "duplicateValues true",
            "total true");
    assertThat(imported.losses())
        .containsExactly("price (line 5)", "the quality check scan (line 22)");
  }

  @Test
  void aRoundTripQuarantinesTheSameRows() {
    String contract =
        Project.completed(
            """
        dataset: in
        model:
          fields:
            - {name: id, type: int, required: true}
            - {name: plan, accepted_values: [free, paid], masking: redact}
            - {name: day, type: date, format: '%d.%m.%Y', min: 2024-01-01}
            - {name: n, type: 'decimal(9,2)', max: 50.5}
        quality:
          row_rules: [{name: plus, sql: n > 0, allow_null: true}]
          dataset_rules: [{unique: id}, {row_count_between: {min: 1, max: 1}}]
        """);
    Plan plan = new Planner(Map.of()).plan(new Project(folder).contract(), contract, Selection.ALL);

    Translation exported = OdcsExport.of(plan, plan.stages().getFirst());
    Project.Result again = new Project(folder).run(read(exported.text()).text());

    assertThat(exported.losses()).containsExactly("source", "materialization", "plan's masking");
    assertThat(exported.text())
        .contains("maximum: 50.5", "format: dd.MM.yyyy")
        .doesNotContain("!!");
    assertThat(again.good().lines(List.of("id", "n")))
        .as("%s", again.diagnostics())
        .containsExactly("1|5.00", "6|-");
    assertThat(again.stage().measures())
        .extracting(MeasureResult::passed)
        .containsExactly(true, true, false);
  }

  @Test
  void severalObjectsBecomeAStageEach() {
    Translation imported =
        read(
            """
            apiVersion: v3.1.0
            kind: DataContract
            schema:
              - {name: first, properties: [{name: id, logicalType: integer, required: true}]}
              - {name: second, description: 'Two: more', properties: [{name: plan, required: true}]}
            """);
    Project project = new Project(folder);
    project.write("first.csv", "id,plan\n1,a\n,b\n");
    project.write("second.csv", "id,plan\n1,a\n2,\n3,c\n");

    assertThat(project.report(imported.text()).stages())
        .extracting(stage -> stage.counts().good())
        .containsExactly(1L, 2L);
  }

  private Translation read(String odcs) {
    Project project = new Project(folder);
    project.write("in.csv", ROWS);
    project.write("plans.odcs.yaml", odcs);
    return OdcsImport.of(folder.resolve("plans.odcs.yaml"), project.contract()).orElseThrow();
  }
}
