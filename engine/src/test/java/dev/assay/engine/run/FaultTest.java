package dev.assay.engine.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.engine.Project;
import dev.assay.engine.bind.Mode;
import dev.assay.engine.core.Cancelled;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.ledger.Entry;
import dev.assay.engine.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FaultTest {
  private final Project project;

  FaultTest(@TempDir Path folder) {
    project =
        new Project(folder)
            .contract(
                "source: {path: in/*.csv, load_mode: incremental}\nmaterialization: {target_path: out}\n");
    project.write("in/a.csv", "id\n1\n").run();
    project.write("in/b.csv", "id\n2\n");
  }

  private Report runWith(Job job, int step, Runnable fault) {
    AtomicInteger steps = new AtomicInteger();
    Runnable checkpoint =
        () -> {
          if (steps.incrementAndGet() == step) {
            fault.run();
          }
        };
    return new Runner(Map.of(), checkpoint).run(project.request(Mode.NEXT, null, false), job);
  }

  private void nextRunGives(String... ids) {
    assertThat(project.rows("out", "id")).containsExactly("1");
    assertThat(project.all("")).noneMatch(file -> file.toString().contains("staging"));
    project.run();
    assertThat(project.rows("out", "id")).containsExactly(ids);
    assertThat(project.verify().diagnostics()).isEmpty();
  }

  @Test
  void aCancelStoresNothingAndIsLogged() {
    Job job = new Job();
    assertThatThrownBy(() -> runWith(job, 1, job::cancel)).isInstanceOf(Cancelled.class);
    nextRunGives("1", "2");
    assertThat(project.history().entries(new Job()))
        .extracting(Entry::status)
        .containsExactly("ok", "cancelled", "ok");
  }

  @Test
  void aSourceThatChangesWithTheSameNumberOfRowsIsCaught() {
    Report report = runWith(new Job(), 1, () -> project.write("in/b.csv", "id\n3\n"));
    assertThat(report.failure()).isEqualTo(Failure.Kind.RESOURCE);
    assertThat(Project.said(report)).contains("b.csv changed while it was read");
    nextRunGives("1", "3");
  }

  @Test
  void aFileThatLandsDuringARunWaitsForTheNext() {
    assertThat(runWith(new Job(), 1, () -> project.write("in/c.csv", "id\n3\n")).failure())
        .isNull();
    assertThat(project.run().source()).isEqualTo(1);
  }

  @Test
  void aSecondRunIsTurnedAway() {
    AtomicReference<Report> second = new AtomicReference<>();
    assertThat(runWith(new Job(), 1, () -> second.set(project.attempt())).failure()).isNull();
    assertThat(second.get().failure()).isEqualTo(Failure.Kind.RESOURCE);
    assertThat(Project.said(second.get())).contains("Another run is writing");
    assertThat(project.rows("out", "id")).containsExactly("1", "2");
    assertThat(project.history().entries(new Job()))
        .extracting(Entry::status)
        .containsExactlyInAnyOrder("ok", "error", "ok");
  }

  @Test
  void aPlaceThatCannotBeWrittenLeavesTheOthersAsTheyWere() throws IOException {
    project.write("in/b.csv", "id,v\n2,a\n3,b\nbroken\n").write("_malformed", "in the way");
    assertThat(project.attempt().failure()).isEqualTo(Failure.Kind.RESOURCE);
    Files.delete(project.path("_malformed"));
    nextRunGives("1", "2", "3");
  }

  @Test
  void aFullLoadIsNotRepeatedAfterALaterStageFailedOnTheMachine() throws IOException {
    project.contract(
        "source: {path: bronze}\nmaterialization: {target_path: silver}\nstages: {bronze: {source: {path: in/b.csv}, materialization: {target_path: bronze}}}");
    assertThat(project.write("silver", "in the way").attempt().failure())
        .isEqualTo(Failure.Kind.RESOURCE);
    Files.delete(project.path("silver"));
    project.run();
    assertThat(project.rows("bronze", "id")).containsExactly("2");
    project.run();
    assertThat(project.rows("bronze", "id")).containsExactly("2", "2");
  }

  @Test
  void anEntryWaitsWhileTheLogCannotBeOpened() throws IOException {
    Path log = project.path(".assay/runs.duckdb");
    byte[] whole = Files.readAllBytes(log);
    Files.writeString(log, "no database");
    assertThat(Project.said(project.run(Mode.NEXT, null))).contains("wait beside it");
    Files.write(log, whole);
    project.run();
    assertThat(
            Project.sql(
                "ATTACH " + Sql.text(log.toString()) + " AS log",
                "SELECT counts_good::VARCHAR FROM log.runs ORDER BY finished_at"))
        .containsExactly("1", "1", "0");
  }

  @Test
  void aRunThatFindsNoFileIsLogged() {
    project.edit("in/*.csv, load_mode: incremental", "gone.csv").attempt();
    Entry entry = project.history().entries(new Job()).getLast();
    assertThat(entry.status()).isEqualTo("error");
    assertThat(entry.message()).contains("gone.csv");
    assertThat(entry.contract()).isEqualTo(project.text());
  }

  @Test
  void aCauseThatStopsSeveralStagesIsLoggedOnce() {
    project
        .contract(
            "source: {path: bronze}\nmaterialization: {target_path: silver}\nstages: {bronze: {source: {path: gone.csv}, materialization: {target_path: bronze}}}")
        .attempt();
    assertThat(project.history().entries(new Job()).getLast().message())
        .containsOnlyOnce("gone.csv");
  }

  @Test
  void aDamagedLogIsNotSaidToBeOpenElsewhere() {
    Project other =
        new Project(project.path("locks"))
            .contract(Project.completed(""))
            .write("in.csv", "id\n1\n")
            .write(".assay/runs.duckdb", "no database");
    assertThat(Project.said(other.attempt())).contains("not a valid DuckDB database");
  }
}
