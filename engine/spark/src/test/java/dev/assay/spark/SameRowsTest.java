package dev.assay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.RandomContracts;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Engine;
import dev.assay.engine.export.SparkExport;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.net.Relay;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.Runner;
import dev.assay.spark.client.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole runs on both engines, whose figures and files must be the same. */
class SameRowsTest {
  private static String loading(String watermark, String writing) {
    return """
      source: {path: in, load_mode: incremental%s}
      primary_key: [id]
      model:
        fields: [{name: id, type: int}, {name: day, type: date}, {name: mail, masking: partial}]
      quality:
        row_rules: [{name: sound, sql: "v <> 'bad'"}]
      lineage: {enabled: true}
      materialization: {%s}
      """
        .formatted(watermark, writing);
  }

  @TempDir Path temp;

  /** With -Dspark.rounds and -Dspark.seed it goes on for longer, and elsewhere. */
  @Test
  void randomContractsOverRandomRows() throws IOException {
    Random random = new Random(Long.getLong("spark.seed", 1));
    for (int round = 0; round < Integer.getInteger("spark.rounds", 4); round++) {
      Twins twins = new Twins(temp.resolve("round" + round));
      twins.write("in.csv", RandomContracts.rows(random));
      twins.write("kinds.csv", RandomContracts.KINDS);
      assertThat(twins.agreeOn(RandomContracts.contract(random, round)).failure()).isNull();
    }
  }

  @Test
  void rawTextThatDuckDbHasLanded() throws IOException {
    Twins twins = new Twins(temp);
    StringBuilder rows = new StringBuilder("id,note,none\n");
    // More values than a dictionary takes.
    for (int i = 0; i < 15_000; i++) {
      rows.append(i).append(i % 5 == 0 ? ",," : ",é" + i + ",").append('\n');
    }
    twins.write("in.csv", rows.toString());
    for (Engine engine : Engine.values()) {
      new Project(twins.folder(engine))
          .report("{source: {path: in.csv}, materialization: {target_path: raw.parquet}}");
    }

    Report report =
        twins.agreeOn("{source: {path: raw.parquet}, materialization: {target_path: t.parquet}}");
    assertThat(report.stages().getFirst().counts().good()).isEqualTo(15_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''                       | target_path: t.parquet, strategy: append
      ', watermark_field: day' | target_path: t, strategy: merge, partition_by: day
      ', watermark_field: day' | target_path: t, strategy: merge, format: delta
      ''                       | target_path: t, strategy: overwrite, format: delta
      """)
  void oneLoadAfterAnother(String watermark, String writing) throws IOException {
    Twins twins = new Twins(temp);
    String contract = loading(watermark, writing);
    twins.write(
        "in/1.csv",
        "id,v,day,mail\n1,a,2025-01-01,a@x.org\n2,bad,2025-01-02,b@x.org\n3,c,2025-01-02,\n");
    assertThat(twins.agreeOn(contract).failure()).isNull();
    twins.write(
        "in/2.csv",
        "id,v,day,mail,more\n1,new,2025-02-01,a@x.org,x\n2,b,2025-02-01,,y\n4,d,soon,d@x.org,z\nshort\n");
    assertThat(twins.agreeOn(contract).stages().getFirst().counts().malformed()).isEqualTo(1);
    assertThat(twins.agreeOn(contract).stages().getFirst().counts().source()).isZero();
  }

  @Test
  void sqlSparkTakesThePlaceOfWhatCannotBeCarriedOver() throws IOException {
    Twins twins = new Twins(temp);
    twins.write("in.csv", "name\nkitten\nsitting\n");
    String contract =
        """
        source: {path: in.csv}
        materialization: {strategy: overwrite, target_path: out.parquet}
        transformations:
          - derive:
              field: distance
              sql: levenshtein(name, 'mitten')
        """;
    Report checked =
        new Runner(Twins.at("sc://127.0.0.1:" + Relay.freePort()))
            .check(
                twins.folder(Engine.SPARK).resolve("contract.yaml"),
                contract,
                Selection.ALL,
                new Job());
    assertThat(checked.diagnostics())
        .singleElement()
        .satisfies(
            refusal -> {
              assertThat(refusal.message()).contains("levenshtein", "Spark");
              assertThat(refusal.span().line()).isBetween(4, 6);
            });
    assertThat(twins.agreeOn(contract + "      sql_spark: levenshtein(name, 'mitten')\n").failure())
        .isNull();
  }

  @Test
  void anExportedScriptGivesTheRowsOfARun() throws IOException {
    Map<String, String> variables = Twins.server();
    Twins twins = new Twins(temp);
    twins.write("in.csv", "id,n\n1,5\n2,-1\n1,7\n3,x\n4,0\n");
    Plan plan =
        new Planner(Map.of())
            .plan(
                twins.folder(Engine.SPARK).resolve("contract.yaml"),
                """
        source: {path: in.csv}
        model: {fields: [{name: id, type: int}, {name: n, type: int}]}
        transformations: [{deduplicate: {on: [id], sort_by: [n]}}]
        quality: {row_rules: [{name: positive, sql: n >= 0}]}
        """,
                Selection.ALL);
    Path script = temp.resolve("stage.sql");
    SparkExport.write(plan, plan.stages().getFirst(), script, Map.of(), new Job());
    try (Server server = new Server(variables, Map.of(), new Job())) {
      for (String statement :
          Files.readString(script).replaceAll("(?m)^--.*\n", "").split(";\n", -1)) {
        if (!statement.isBlank() && !statement.startsWith("SET ")) {
          server.run(statement, Span.NONE);
        }
      }
      assertThat(server.run("SELECT concat(id, ' ', n) FROM good", Span.NONE))
          .containsExactly("1 7", "4 0");
      assertThat(
              server.run(
                  "SELECT concat(id, ' ', size(_lakelogic_errors)) FROM quarantined", Span.NONE))
          .containsExactly("2 1", "3 2");
    }
  }
}
