package dev.assay.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.bind.Mode;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Folders;
import dev.assay.engine.live.Request;
import dev.assay.engine.tally.Counts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IncrementalTest {
  private static final String LAYERS =
      """
      source: {path: %1$s, load_mode: incremental}
      materialization: {target_path: silver}
      stages:
        bronze:
          source: {path: in/*.csv}
          materialization: {target_path: %1$s}
      """;
  private static final String MARKED =
      """
      source: {path: in.csv, load_mode: incremental, watermark_field: at}
      materialization: {target_path: out.parquet}
      """;

  private final Project project;

  IncrementalTest(@TempDir Path folder) {
    project = new Project(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bronze", "bronze.parquet", "bronze.csv"})
  void silverReadsOnlyWhatBronzeGained(String bronze) throws IOException {
    project.contract(LAYERS.formatted(bronze)).write("in/b.csv", "id\n1\n2\n").run();
    project.write("in/a.csv", "id,note\n3,late\n");
    Files.setLastModifiedTime(project.path("in/a.csv"), FileTime.fromMillis(0));
    project.write("in/b.csv", "id\n1\n2\n");
    assertThat(project.run().source()).isEqualTo(1);
    assertThat(project.run().source()).isZero();
    project.write("in/c.csv", "id\n4\n").run(Mode.NEXT, "bronze");
    assertThat(project.write("in/d.csv", "id\n5\n").run().source()).isEqualTo(2);
    assertThat(project.rows("silver", "id, note"))
        .containsExactly("1 -", "2 -", "3 late", "4 -", "5 -");
    assertThat(project.verify().diagnostics()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"bronze", "bronze.parquet"})
  void rowsThatAMergeOnlyMovesAreNotNew(String bronze) {
    project.contract(
        LAYERS
            .formatted(bronze)
            .replace(
                "    materialization: {",
                "    materialization: {strategy: merge, primary_key: id, "));
    project.write("in/a.csv", "id,v\n1,a\n2,b\n3,c\n").run();
    assertThat(project.write("in/b.csv", "id,v\n2,x\n").run().source()).isEqualTo(1);
    assertThat(project.rows("silver", "id, v")).containsExactly("1 a", "2 b", "2 x", "3 c");
  }

  @Test
  void aPreviewShowsAllRowsOrOnlyTheNewOnes() {
    project.contract(LAYERS.formatted("bronze")).write("in/a.csv", "id\n1\n2\n").run();
    project.write("in/b.csv", "id\n3\n");
    try (var editor = new Project.Editor(project)) {
      for (boolean onlyNew : List.of(false, true)) {
        long revision =
            editor.preview.submit(
                new Request(
                    project.path("contract.yaml"),
                    project.text(),
                    null,
                    null,
                    true,
                    null,
                    onlyNew));
        assertThat(
                editor
                    .await(snapshot -> snapshot.revision() == revision && snapshot.isFinal())
                    .outcomes())
            .extracting(outcome -> outcome.counts().good())
            .containsExactly(onlyNew ? 1L : 3L, onlyNew ? 1L : 3L);
      }
    }
  }

  @Test
  void anAppendRefusesToRepeatARebuiltSource() {
    project.contract(LAYERS.formatted("bronze")).write("in/a.csv", "id\n1\n").run();
    project.run(Mode.REBUILD, "bronze");
    assertThat(Project.said(project.attempt())).contains("--rebuild");
    project.run(Mode.REBUILD, null);
    assertThat(project.run().source()).isZero();
    assertThat(project.rows("silver", "id")).containsExactly("1");
  }

  @Test
  void stateGoesWithItsTargetAndMovesWithItsProject(@TempDir Path elsewhere) {
    project.contract(LAYERS.formatted("bronze")).write("in/a.csv", "id\n1\n").run();
    Folders.discard(project.path("silver"));
    assertThat(project.run().good()).isEqualTo(1);
    Project moved = project.copyTo(elsewhere.resolve("moved"));
    assertThat(moved.run().source()).isZero();
    assertThat(moved.verify().diagnostics()).isEmpty();
  }

  @Test
  void aFullLoadTurnsIncrementalWithoutRepeating() {
    project
        .contract(LAYERS.formatted("bronze").replace("incremental", "full"))
        .write("in/a.csv", "id\n1\n")
        .run();
    project.edit("full", "incremental").write("in/b.csv", "id\n2\n").run();
    assertThat(project.rows("silver", "id")).containsExactly("1", "2");
  }

  @Test
  void anOverwriteRereadsAllOnceAnythingIsNew() {
    project.contract(
        "source: {path: in/*.csv, load_mode: incremental}\nmaterialization: {strategy: overwrite, target_path: out}");
    project.write("in/a.csv", "id\n1\n").run();
    assertThat(project.run().source()).isZero();
    assertThat(project.write("in/b.csv", "id\n2\n").run().source()).isEqualTo(2);
    assertThat(project.rows("out", "id")).containsExactly("1", "2");
  }

  @Test
  void anUndeclaredCursorIsANumberAndKeepsThatType() {
    project.contract(MARKED).write("in.csv", "id,at\na,9\nb,9\nb,9\n").run();
    Counts counts =
        project.write("in.csv", "id,at\nold,8\na,9\nb,9\nb,9\nb,9\nc,10\nd,\ne,soon\n").run();
    assertThat(counts.quarantined()).isEqualTo(1);
    assertThat(project.write("in.csv", "at,id,more\n10,c,\n,d,\nsoon,e,\n").run().source())
        .isZero();
    assertThat(project.rows("out.parquet", "id")).containsExactly("a", "b", "b", "b", "c", "d");
  }

  @Test
  void aCursorOfUnknownSpellingIsRefused() {
    assertThat(
            Project.said(
                project.contract(MARKED).write("in.csv", "id,at\na,01/02/2024\n").attempt()))
        .contains("Declare its type");
  }

  @Test
  void onlyGoodRowsMoveTheMark() {
    project.contract(MARKED + "quality: {row_rules: [{name: known, sql: \"id <> 'bad'\"}]}");
    project.write("in.csv", "id,at\na,2025-01-01\nbad,2099-01-01\n").run();
    assertThat(
            project
                .write("in.csv", "id,at\na,2025-01-01\nbad,2099-01-01\nb,2025-01-02\n")
                .run()
                .source())
        .isEqualTo(1);
    assertThat(project.rows("out.parquet", "id")).containsExactly("a", "b");
  }

  @Test
  void aLookbackLoadsLateRowsOnceEvenWhenItGrows() {
    project
        .contract(MARKED.replace("in.csv,", "in/*.csv, lookback: 2d,"))
        .write("in/1.csv", "id,at\na,2025-01-01\nb,2025-01-10\n")
        .run();
    Report report =
        project
            .write("in/2.csv", "id,at\nb,2025-01-10\nlate,2025-01-09\nlost,2025-01-02\n")
            .run(Mode.NEXT, null);
    assertThat(Project.said(report)).contains("1 rows of new files lie behind");
    project.edit("2d", "30d").write("in/3.csv", "id,at\na,2025-01-01\nlate,2025-01-09\n").run();
    assertThat(project.rows("out.parquet", "id")).containsExactly("a", "b", "late");
  }

  @Test
  void widerDatesLoadJustWhatTheyAdd() {
    project.contract(
        MARKED.replace("in.csv,", "in.csv, from_date: 2025-02-01, to_date: 2025-02-28,"));
    project
        .write(
            "in.csv",
            "id,at\njan,2025-01-31 23:00:00\nfeb,2025-02-01\nend,2025-02-28 23:00:00\nmar,2025-03-01\n")
        .run();
    assertThat(project.rows("out.parquet", "id")).containsExactly("end", "feb");
    project.edit("from_date: 2025-02-01, to_date: 2025-02-28,", "").run();
    assertThat(project.rows("out.parquet", "id")).containsExactly("end", "feb", "jan", "mar");
  }

  @Test
  void aGrowingFileLoadsEachRowOnce() {
    Random random = new Random(6);
    project.contract(MARKED);
    StringBuilder file = new StringBuilder("id,at\n");
    List<String> expected = new ArrayList<>();
    int at = 8;
    for (int run = 0; run < 8; run++) {
      for (int n = random.nextInt(5); n > 0; n--) {
        at += random.nextInt(2);
        String row =
            "k" + random.nextInt(2) + "," + (random.nextInt(5) == 0 ? "" : String.valueOf(at));
        file.append(row).append('\n');
        expected.add(row.replaceFirst(",$", ",-").replace(',', ' '));
      }
      project.write("in.csv", file.toString()).run();
    }
    assertThat(project.rows("out.parquet", "id, \"at\""))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void filesAreArchivedOnlyOnceTheirRowsAreStored() {
    project.contract(
        """
        source: {path: in/*.csv, post_ingestion: {action: archive, archive_path: done}}
        materialization: {target_path: out}
        quality: {fail_pipeline_on_dataset_error: true, dataset_rules: [{row_count_between: {min: 2}}]}
        """);
    assertThat(project.write("in/a.csv", "id\n1\n").attempt().failure())
        .isEqualTo(Failure.Kind.DATA);
    assertThat(project.path("in/a.csv")).exists();
    project.write("in/a.csv", "id\n1\n2\n").run();
    project.write("in/a.csv", "id\n3\n4\n").run();
    assertThat(project.run().source()).isZero();
    assertThat(project.path("in")).isEmptyDirectory();
    assertThat(project.path("done/a.csv")).hasContent("id\n1\n2\n");
    assertThat(project.path("done/a-2.csv")).hasContent("id\n3\n4\n");
  }

  @Test
  void anArchiveMirrorsWhatLiesBelowAFolderWithBracketsInItsName() {
    project.contract(
        "source: {path: 'in[1]/*.csv', post_ingestion: {action: archive, archive_path: done}}\nmaterialization: {target_path: out}");
    project.write("in[1]/a.csv", "id\n1\n").run();
    assertThat(project.path("done/a.csv")).hasContent("id\n1\n");
  }

  @Test
  void aFileThatCannotBeArchivedDoesNotLoadAgain() throws IOException {
    project.contract(
        "source: {path: in/*.csv, post_ingestion: {action: archive, archive_path: done, cleanup_is_blocking: true}}\nmaterialization: {target_path: out}");
    assertThat(project.write("done", "in the way").write("in/a.csv", "id\n1\n").attempt().failure())
        .isEqualTo(Failure.Kind.RESOURCE);
    Files.delete(project.path("done"));
    project.run();
    assertThat(project.rows("out", "id")).containsExactly("1");
    assertThat(project.path("done/a.csv")).exists();
  }

  @Test
  void deletingSparesTargetsAndWhatAnotherStageHasYetToRead() {
    project.contract(
        LAYERS
                .formatted("bronze")
                .replace("load_mode: incremental", "post_ingestion: {action: delete}")
            + "  copy: {source: {path: in/*.csv}, materialization: {target_path: copy}}");
    project.write("in/a.csv", "id\n1\n").run(Mode.NEXT, "bronze");
    assertThat(project.path("in/a.csv")).exists();
    project.run();
    assertThat(project.path("in/a.csv")).doesNotExist();
    Stream.of("bronze", "silver", "copy")
        .forEach(place -> assertThat(project.rows(place, "id")).containsExactly("1"));
  }
}
