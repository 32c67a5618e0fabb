package dev.assay.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Folders;
import dev.assay.engine.run.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeltaTest {
  private static final String TABLE = "format: delta, target_path: t, ";
  private static final String FIRST = "id,v,day\n1,a,2025-01-01\n2,b,2025-01-02\n";
  private static final String SECOND =
      "id,v,day\n1,new,2025-02-01\n3,c,2025-02-01\n4,bad,2025-02-01\n";

  @TempDir Path root;
  private Site site;

  @BeforeEach
  void prepare() {
    site = new Site(root.resolve("a site [1] 100%")).write("in/1.csv", FIRST);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "append",
        "overwrite",
        "merge, partition_by: day",
        "scd2, scd2: {timestamp_field: day}"
      })
  void aTableHoldsWhatAFolderOfPartsWould(String strategy) {
    Site plain =
        new Site(root.resolve("plain"))
            .write("in/1.csv", FIRST)
            .loading("incremental", "target_path: t, strategy: " + strategy);
    site.loading("incremental", TABLE + "strategy: " + strategy);
    assertThat(site.run()).isEqualTo(plain.run());
    Random random = new Random(7);
    for (int batch = 2; batch < 6; batch++) {
      StringBuilder rows = new StringBuilder("id,v,day" + (batch == 3 ? ",extra" : "") + "\n");
      for (int id : random.ints(1, 9).distinct().limit(3).toArray()) {
        rows.append(
            "%d,%s,2025-0%d-0%d%s\n"
                .formatted(
                    id,
                    random.nextInt(5) == 0 ? "bad" : "v" + batch,
                    batch,
                    1 + random.nextInt(2),
                    batch == 3 ? ",x" : ""));
      }
      assertThat(site.write("in/" + batch + ".csv", rows.toString()).run())
          .isEqualTo(plain.write("in/" + batch + ".csv", rows.toString()).run());
      assertThat(site.rows("t", "COLUMNS('^[^_]')"))
          .isNotEmpty()
          .isEqualTo(plain.rows("t", "COLUMNS('^[^_]')"));
    }
    assertThat(site.project().verify().diagnostics()).isEmpty();
  }

  @Test
  void whatWasLoadedMovesWithTheTableAndGoesWithIt() {
    site.loading("incremental, watermark_field: day", TABLE + "strategy: append").run();
    Folders.discard(site.path(".assay"));
    assertThat(site.write("in/2.csv", SECOND).run().source()).isEqualTo(3);
    assertThat(site.run().source()).isZero();
    assertThat(site.path("t/_delta_log/00000000000000000002.json")).doesNotExist();
    Folders.discard(site.path("t"));
    assertThat(site.run().source()).isEqualTo(5);
    assertThat(site.rows("t", "id")).containsExactly("1", "1", "2", "3");
  }

  @Test
  void aRunThatDiesAtAnyStepLosesAndDoublesNothing() {
    site.loading("incremental, watermark_field: day", TABLE + "strategy: append, partition_by: day")
        .run();
    List<Site> wrecks = new ArrayList<>();
    site.write("in/2.csv", SECOND)
        .attempt(
            () ->
                wrecks.add(new Site(site.project().copyTo(root.resolve("step" + wrecks.size())))));
    assertThat(wrecks).hasSizeGreaterThan(10);
    wrecks.parallelStream()
        .forEach(
            wreck -> {
              wreck.run();
              assertThat(wreck.rows("t", "id, v"))
                  .as(wreck.toString())
                  .containsExactly("1 a", "1 new", "2 b", "3 c");
              assertThat(wreck.rows("_quarantine/t.parquet", "id")).containsExactly("4");
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "overwrite", "merge"})
  void aConflictingCommitLeavesTableAndWatermarkAsTheyWere(String strategy) throws IOException {
    site.loading("incremental, watermark_field: day", TABLE + "strategy: " + strategy).run();
    List<String> before = new ArrayList<>(site.names("t"));
    String progress = Files.readString(site.path("t/_assay/progress.json"));
    String theirs = "_delta_log/00000000000000000001.json";
    Report report =
        site.write("in/2.csv", SECOND)
            .attempt(() -> site.write("t/" + theirs, "{\"commitInfo\":{\"timestamp\":1}}\n"));

    assertThat(report.failure()).isEqualTo(Failure.Kind.RESOURCE);
    assertThat(Project.said(report)).contains("Another writer committed to", "nothing was stored");
    before.add(theirs);
    assertThat(site.names("t")).containsExactlyInAnyOrderElementsOf(before);
    assertThat(site.path("t/_assay/progress.json")).hasContent(progress);
    assertThat(site.run().good()).isEqualTo(strategy.equals("overwrite") ? 4 : 2);
  }

  @Test
  void aCheckpointStandsInForTheCommitsBeforeIt() throws IOException {
    site.loading("incremental", TABLE + "strategy: merge, partition_by: day").run();
    alter("\"configuration\":{}", "\"configuration\":{\"delta.checkpointInterval\":\"2\"}");
    site.write("in/2.csv", SECOND).run();
    site.write("in/3.csv", "id,v,day\n5,e,\n").run();
    Files.delete(site.path("t/_delta_log/00000000000000000000.json"));
    Files.delete(site.path("t/_delta_log/00000000000000000001.json"));
    site.write("in/4.csv", "id,v,day\n2,two,2025-01-02\n").run();
    assertThat(site.rows("t", "id, v, day"))
        .containsExactly("1 new 2025-02-01", "2 two 2025-01-02", "3 c 2025-02-01", "5 e -");
  }

  @Test
  void rowsThatADeletionVectorNamesAreGoneAlsoAfterAMerge() throws IOException {
    site.write("in/1.csv", FIRST + "7,x,2025-01-03\n8,y,2025-01-03\n")
        .loading("incremental", TABLE + "strategy: merge")
        .run();
    Vectors.delete(site.path("t"), 4, 1, 2);
    assertThat(site.rows("t", "id")).containsExactly("1", "8");
    site.write("in/2.csv", SECOND).run();
    assertThat(site.rows("t", "id, v")).containsExactly("1 new", "3 c", "8 y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":["teleport"],"writerFeatures":["teleport"]} | | feature teleport | false
          {"minReaderVersion":1,"minWriterVersion":7,"writerFeatures":["teleport"]} | | feature teleport | true
          {"minReaderVersion":1,"minWriterVersion":7,"writerFeatures":["rowTracking","domainMetadata"]} | | feature rowTracking | true
          {"minReaderVersion":1,"minWriterVersion":3} | "delta.constraints.c":"id > 0" | feature checkConstraints | true
          {"minReaderVersion":1,"minWriterVersion":2} | "delta.appendOnly":"true" | feature appendOnly | true
          {"minReaderVersion":1,"minWriterVersion":4} | "delta.enableChangeDataFeed":"true" | feature changeDataFeed | true
          """)
  void aFeatureThatCannotBeKeptUpIsRefusedByName(
      String protocol, String setting, String message, boolean readable) throws IOException {
    site.loading("incremental", TABLE + "strategy: merge").run();
    alter("{\"minReaderVersion\":1,\"minWriterVersion\":2}", protocol);
    alter("\"configuration\":{}", "\"configuration\":{" + Objects.toString(setting, "") + "}");
    List<String> before = site.names("t");
    assertThat(site.write("in/2.csv", SECOND).refusal()).contains(message);
    assertThat(site.names("t")).isEqualTo(before);
    assertThat(site.copy("t").failure() == null).isEqualTo(readable);
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "merge", "scd2, scd2: {timestamp_field: day}"})
  void aColumnKeepsTheTablesSpelling(String strategy) throws IOException {
    site.contract(
            "source: {path: in, load_mode: incremental}\nmaterialization: {"
                + TABLE
                + "primary_key: id, partition_by: day, strategy: "
                + strategy
                + "}")
        .run();
    site.write("in/1.csv", "ID,V,Day\n3,c,2025-01-02\n").run();
    assertThat(Files.readString(site.path("t/_delta_log/00000000000000000001.json")))
        .contains("\"partitionValues\":{\"day\":\"2025-01-02\"}")
        .doesNotContain("metaData");
    assertThat(site.rows("t", "id, v")).containsExactly("1 a", "2 b", "3 c");
  }

  @Test
  void aColumnThatAnOverwriteSpellsAnewStillAllowsNoNull() throws IOException {
    site.contract("source: {path: in}\nmaterialization: {" + TABLE + "strategy: overwrite}").run();
    alter("\\\"nullable\\\":true", "\\\"nullable\\\":false");
    site.write("in/1.csv", "ID,V,Day\n3,c,2025-01-02\n").run();
    assertThat(site.write("in/1.csv", "ID,V,Day\n4,,2025-01-02\n").refusal())
        .contains("allows no null in V");
  }

  @Test
  void aLaterStageTakesOnlyTheRowsThatCame() {
    site.contract(
        """
        stages:
          bronze:
            source: {path: in, load_mode: incremental}
            materialization: {format: delta, target_path: b, strategy: append, partition_by: day}
          silver:
            source: {path: b, format: delta, load_mode: incremental}
            materialization: {format: delta, target_path: t, strategy: append}
        """);
    assertThat(site.run().source()).isEqualTo(2);
    assertThat(site.write("in/2.csv", SECOND).run().source()).isEqualTo(3);
    assertThat(site.run().source()).isZero();
    assertThat(site.rows("t", "id")).containsExactly("1", "1", "2", "3", "4");
  }

  @Test
  void aDamagedTableIsNamed() throws IOException {
    site.loading("full", TABLE + "strategy: append").run();
    Files.delete(site.path("t").resolve(site.names("t").getLast()));
    assertThat(Project.said(site.copy("t"))).contains(".parquet", "it is not there");
    site.write("t/_delta_log/00000000000000000001.json", "{\"add\":{\"pa");
    assertThat(Project.said(site.copy("t"))).contains("Cannot read the Delta table", "damaged");
  }

  @Test
  void partsAndTablesAreNotMixed() {
    site.loading("full", TABLE + "strategy: append").run();
    assertThat(site.loading("full", "target_path: t, strategy: append").refusal())
        .contains("Set format: delta");
    site.loading("full", "target_path: p, strategy: append").run();
    assertThat(site.loading("full", "format: delta, target_path: p, strategy: append").refusal())
        .contains("no Delta log");
  }

  @Test
  void aTableWithoutRowsKeepsItsColumns() {
    site.loading("full", TABLE + "strategy: overwrite, partition_by: day").run();
    site.write("in/1.csv", "id,v,day\n").run();
    assertThat(site.rows("t", "count(id), count(day)")).containsExactly("0 0");
    site.write("in/1.csv", FIRST).loading("full", TABLE + "strategy: append").run();
    assertThat(site.rows("t", "id, day")).containsExactly("1 2025-01-01", "2 2025-01-02");
  }

  private void alter(String old, String replacement) throws IOException {
    Path commit = site.path("t/_delta_log/00000000000000000000.json");
    assertThat(Files.readString(commit)).contains(old);
    Files.writeString(commit, Files.readString(commit).replace(old, replacement));
  }
}
