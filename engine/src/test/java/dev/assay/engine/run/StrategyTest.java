package dev.assay.engine.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.bind.Mode;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.plan.Window;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.tally.Counts;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StrategyTest {
  private static final String HISTORY =
      """
      source: {path: in.csv}
      primary_key: id
      model: {fields: [{name: day, type: date}, {name: _version, type: integer, required: true}]}
      materialization: {strategy: scd2, target_path: %s, scd2: {timestamp_field: day, track_columns: [tier]}}
      """;
  private static final String VERSIONS =
      "id, _version, tier, effective_from, effective_to, is_current";
  private static final String EVENTS =
      """
      source: {path: in.csv, load_mode: cdc, cdc_op_field: op, cdc_timestamp_field: n}
      materialization: {strategy: merge, primary_key: id, target_path: out%s}
      """;

  private final Project project;

  StrategyTest(@TempDir Path folder) {
    project = new Project(folder);
  }

  @Test
  void aMergeRewritesOnlyThePartsThatItTouches() {
    project.contract(
        "source: {path: in.csv}\nmaterialization: {strategy: merge, primary_key: id, target_path: out, partition_by: [region]}");
    project.write("in.csv", "id,region\n1,eu\n2,a/b\n3,eu\n4,\n5,us\n").run();
    List<Path> untouched = project.files("out/region=a%2Fb");
    project.write("in.csv", "id,region\n1,asia\n5,asia\n").run();
    assertThat(project.rows("out", "id, region"))
        .containsExactly("1 asia", "2 a/b", "3 eu", "4 -", "5 asia");
    assertThat(project.files("out")).containsAll(untouched).hasSize(4);
    assertThat(project.path("out/region=us")).doesNotExist();
    assertThat(project.verify().diagnostics()).isEmpty();
  }

  @Test
  void anOverwriteSparesAQuarantineInsideItsFolder() {
    project.contract(
        """
        source: {path: in.csv}
        quality: {row_rules: [{name: positive, sql: id > 0}]}
        quarantine: {target: out/held}
        materialization: {strategy: overwrite, target_path: out}
        """);
    project.write("in.csv", "id\n1\n-1\n").run();
    project.write("in.csv", "id\n2\n").run();
    assertThat(project.rows("out/held", "id, quarantine_state")).containsExactly("-1 superseded");
    assertThat(project.verify().diagnostics()).isEmpty();
  }

  @Test
  void anAppendKeepsItsPartsAndRecordsNewColumns() {
    project.contract(
        "source: {path: in.csv}\nmaterialization: {target_path: out, partition_by: [ingestion_date]}");
    project.write("in.csv", "id\n1\n").run();
    List<Path> first = project.files("out");
    project.write("in.csv", "id,note\n2,x\n").run();
    assertThat(project.files("out")).containsAll(first).hasSize(2);
    assertThat(first.getFirst().getParent().getFileName())
        .hasToString("ingestion_date=" + project.rows("out", "ingestion_date").getFirst());
    assertThat(project.history().entries(new Job()).getLast().schemaChanges())
        .containsExactly("added note (VARCHAR)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "merge, primary_key: id"})
  void aFolderKeepsItsSpellingOfAColumn(String strategy) {
    project.contract(
        "source: {path: in.csv}\nmaterialization: {target_path: out, partition_by: [p], strategy: "
            + strategy
            + "}");
    project.write("in.csv", "id,p\n1,x\n").run();
    project.write("in.csv", "ID,P,Note\n2,x,new\n").run();
    assertThat(project.files("out"))
        .extracting(Path::getParent)
        .containsOnly(project.path("out/p=x"));
    assertThat(Project.read(project.files("out").getLast()).columns())
        .containsExactly("id", "p", "Note");
    assertThat(project.rows("out", "id, p, Note")).containsExactly("1 x -", "2 x new");
  }

  @Test
  void anAppendToOneLargeFileCopiesItsRowGroups() {
    Random random = new Random(1);
    String rows =
        IntStream.range(0, 40_000)
            .mapToObj(
                i -> i + "," + new UUID(random.nextLong(), random.nextLong()) + ",2025-01-01,1.50")
            .collect(joining("\n"));
    project.contract(
        """
        source: {path: in.csv}
        lineage: {enabled: true}
        model: {fields: [{name: id, type: integer}, {name: day, type: date}, {name: cost, type: "decimal(9,2)"}]}
        materialization: {target_path: out.parquet}
        """);
    project.write("in.csv", "id,text,day,cost\n" + rows).run();
    String types = "DISTINCT typeof(COLUMNS(*))";
    List<String> before = project.rows("out.parquet", types);
    project.write("in.csv", "cost,id\n2.25,-1\n").run();
    assertThat(
            Project.sql(
                "SELECT DISTINCT row_group_num_rows::VARCHAR FROM parquet_metadata("
                    + Sql.file(project.path("out.parquet"))
                    + ")"))
        .containsExactlyInAnyOrder("40000", "1");
    assertThat(project.rows("out.parquet", "count(*), min(id), sum(cost), count(text), max(day)"))
        .containsExactly("40001 -1 60002.25 40000 2025-01-01");
    assertThat(project.rows("out.parquet", types)).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"out", "out.parquet", "out.csv"})
  void aValueIsMaskedOnceHoweverOftenItsTargetGrows(String target) {
    project
        .contract("source: {path: in.csv}\nmaterialization: {target_path: " + target + "}\n")
        .write("in.csv", "id\n1\n")
        .run();
    project
        .contract(project.text() + "model: {fields: [{name: name, type: string, masking: hash}]}")
        .write("in.csv", "id,name\n2,Ada\n");
    for (int i = 0; i < 3; i++) {
      assertThat(project.attempt().failure()).isNull();
    }
    assertThat(project.rows(target, "count(name), count(DISTINCT name), min(length(name))"))
        .containsExactly("3 1 64");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out", "out.parquet", "out.csv"})
  void scd2KeepsEachVersionInItsPlace(String target) {
    project.contract(HISTORY.formatted(target));
    project
        .write("in.csv", "id,tier,day\n1,pro,2024-03-01\n1,free,2024-01-01\n2,free,2024-01-01\n")
        .run();
    List<String> keys = project.rows(target, "_sk");
    project.run();
    Counts counts =
        project
            .write(
                "in.csv",
                "id,tier,day\n1,basic,2024-02-01\n2,free,2024-05-01\n3,,2024-05-01\n4,pro,\n")
            .run();
    assertThat(counts.quarantined()).isEqualTo(1);
    assertThat(project.rows(target, VERSIONS))
        .containsExactly(
            "1 1 free 1900-01-01 2024-02-01 false",
            "1 2 basic 2024-02-01 2024-03-01 false",
            "1 3 pro 2024-03-01 9999-12-31 true",
            "2 1 free 1900-01-01 9999-12-31 true",
            "3 1 - 1900-01-01 9999-12-31 true");
    assertThat(project.rows(target, "_sk")).containsAll(keys).doesNotHaveDuplicates();
    assertThat(project.rows(target, "DISTINCT _change_reason"))
        .containsExactly("initial_load", "tier");
  }

  @Test
  void scd2WithoutATimestampGoesByTheRun() {
    project.contract(
        "source: {path: in.csv}\nlineage: {enabled: true}\nprimary_key: id\nmaterialization: {strategy: scd2, target_path: out, scd2: {effective_to_default: null}}");
    for (String tier : List.of("a", "a", "b", "a")) {
      project.write("in.csv", "id,tier\n1," + tier + "\n").run();
    }
    assertThat(project.rows("out", "_version, tier, is_current, effective_to > effective_from"))
        .containsExactly("1 a false true", "2 b false true", "3 a true -");
    assertThat(Project.said(project.write("in.csv", "id,tier\n7,a\n7,b\n").attempt()))
        .contains("\"7\" comes more than once");
  }

  @Test
  void aHistoryIsRebuiltOnlyByName() {
    project
        .contract(HISTORY.formatted("out"))
        .write("in.csv", "id,tier,day\n1,a,2024-01-01\n")
        .run();
    assertThat(Project.said(project.attempt(Mode.REBUILD, null))).contains("--stage default");
  }

  @Test
  void aRuleOnAColumnOfTheStrategyIsCheckedOnceThatExists() {
    project.contract(
        HISTORY.formatted("out") + "quality: {row_rules: [{name: few, sql: _version < 2}]}");
    project.write("in.csv", "id,tier,day\n1,a,2024-01-01\n").run();
    assertThat(Project.said(project.write("in.csv", "id,tier,day\n1,b,2024-02-01\n").attempt()))
        .contains("rule few fails");
  }

  @Test
  void aWarningOnAColumnOfTheStrategyCountsTheRowsThatAreWritten() {
    project.contract(
        HISTORY.formatted("out")
            + "quality: {row_rules: [{name: few, sql: _version < 2, severity: warning}]}");
    project.write("in.csv", "id,tier,day\n1,a,2024-01-01\n2,a,2024-01-01\n");
    assertThat(project.run(Mode.NEXT, null).diagnostics()).isEmpty();

    project.write("in.csv", "id,tier,day\n1,b,2024-02-01\n2,b,2024-02-01\n3,a,2024-02-01\n");
    assertThat(project.preview(project.text()).diagnostics().toString())
        .contains("few failed: it is 2,");
    assertThat(Project.said(project.run(Mode.NEXT, null))).contains("few failed: it is 2,");
    assertThat(project.rows("out", "id, _version"))
        .containsExactly("1 1", "1 2", "2 1", "2 2", "3 1");
    assertThat(Project.said(project.edit("< 2", "< teir").attempt()))
        .contains("Unknown column \"teir\"");
  }

  @Test
  void aRuleOnAColumnOfTheStrategyReadsLinks() {
    project.contract(
        HISTORY.formatted("out")
            + "links: [{name: l, path: l.csv}]\nquality: {row_rules: [{name: few, sql: _version IN (SELECT n FROM l)}]}");
    project.write("l.csv", "n\n1\n").write("in.csv", "id,tier,day\n1,a,2024-01-01\n").run();
    assertThat(Project.said(project.write("in.csv", "id,tier,day\n1,b,2024-02-01\n").attempt()))
        .contains("rule few fails");
  }

  @Test
  void aRuleWaitsForTheStrategyOnlyWhereItNamesOneOfItsColumns() {
    project.contract(
        """
        source: {path: in.csv}
        materialization:
          strategy: scd2
          primary_key: id
          target_path: out
          scd2: {effective_from_field: gültig ab, version_column: rate}
        quality:
          row_rules:
            - not_null: gültig ab
            - sql: '"rate %" > 0 -- whether or not is_current'
        """);

    assertThat(project.write("in.csv", "id,rate %\n1,5\n2,0\n").run().quarantined()).isEqualTo(1);
    assertThat(project.rows("out", "id, rate")).containsExactly("1 1");
  }

  @Test
  void theLatestEventOfAKeyWins() {
    project
        .contract(EVENTS.formatted(""))
        .write("in.csv", "id,v,op,n\n1,a,I,1\n2,b,I,2\n3,c,I,10\n")
        .run();
    Counts counts =
        project
            .write("in.csv", "id,v,op,n\n1,,d,11\n2,new,U,12\n2,,D,9\n3,stale,U,9\n4,x,I,soon\n")
            .run();
    assertThat(counts).isEqualTo(new Counts(5, 0, 1, 0, 0, 5, 3, 1));
    assertThat(project.rows("out", "id, v")).containsExactly("2 new", "3 c");
  }

  @Test
  void aSoftDeleteKeepsTheRowsValues() {
    project.contract(
        EVENTS.formatted(", soft_delete_column: gone, soft_delete_time_column: gone_at"));
    project.write("in.csv", "id,v,op,n\n1,a,I,2025-01-01\n2,b,I,2025-01-01\n").run();
    project.write("in.csv", "id,op,n\n1,D,2025-01-03\n").run();
    project.write("in.csv", "id,v,op,n\n1,stale,U,2025-01-02\n").run();
    assertThat(project.rows("out", "id, v, gone, gone_at"))
        .containsExactly("1 a true 2025-01-03 00:00:00", "2 b false -");
  }

  @ParameterizedTest
  @ValueSource(strings = {"full", "incremental"})
  void aWindowReplacesJustItsDays(String load) {
    project.contract(
        "source: {path: in/*.csv, load_mode: "
            + load
            + "}\nmaterialization: {target_path: out, reprocess_date_column: day}\n");
    project.write("in/a.csv", "day,v\n2025-01-31,a\n2025-02-01,b\n2025-02-28,c\n,d\n").run();
    project.contract(project.text() + "transformations: [{upper: {fields: [v]}}]");
    Mode february = new Mode(Mode.Kind.NEXT, Window.of("2025-02-01", "2025-02-28", Span.NONE));
    project.write("in/b.csv", "day,v\n2025-02-02,e\n").run(february, "default");
    project.run(february, "default");
    if (load.equals("incremental")) {
      project.run();
    }
    assertThat(project.rows("out", "v")).containsExactly("B", "C", "E", "a", "d");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out", "out.parquet"})
  void mergesAgreeWithAMap(String target) {
    Random random = new Random(4);
    project.contract(
        "source: {path: in.csv}\nmaterialization: {strategy: merge, primary_key: id, merge_dedup_guard: true, target_path: "
            + target
            + (target.equals("out") ? ", partition_by: v}" : "}"));
    Map<Integer, String> expected = new HashMap<>();
    for (int run = 0; run < 6; run++) {
      StringBuilder file = new StringBuilder("id,v\n");
      for (int n = run == 0 ? 0 : random.nextInt(12); n > 0; n--) {
        int id = random.nextInt(15);
        expected.put(id, id + " p" + random.nextInt(3));
        file.append(expected.get(id).replace(' ', ',')).append('\n');
      }
      project.write("in.csv", file.toString()).run();
      assertThat(project.rows(target, "id, v"))
          .containsExactlyInAnyOrderElementsOf(expected.values());
    }
    assertThat(project.verify().diagnostics()).isEmpty();
  }
}
