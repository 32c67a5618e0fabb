package dev.assay.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.bind.Mode;
import dev.assay.engine.core.Job;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.ledger.Verification;
import dev.assay.engine.sql.Sql;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a process in which a run stands still at every step of the commit, for each strategy. */
class KillTest {

  private static final String BATCH =
      "id,v,day\n1,new,2025-02-01\n3,c,2025-02-01\n4,bad,2025-02-01\nbroken\n";
  private static final List<String> APPENDED = List.of("1 a", "1 new", "2 b", "3 c");
  private static final List<String> MERGED = List.of("1 new", "2 b", "3 c");

  private record Case(String source, String writing, String target, List<String> expected) {}

  private static final List<Case> CASES =
      List.of(
          new Case("full", "strategy: append", "out.parquet", APPENDED),
          new Case("incremental, watermark_field: day", "strategy: append", "out", APPENDED),
          new Case("incremental", "strategy: overwrite", "out", List.of("1 new", "3 c")),
          new Case("incremental", "strategy: merge, partition_by: day", "out", MERGED),
          new Case("incremental", "strategy: scd2, scd2: {timestamp_field: day}", "out", APPENDED));

  @Test
  void theNextRunLosesAndDoublesNothing(@TempDir Path root) throws Exception {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + root,
                "-cp",
                System.getProperty("java.class.path"),
                Victim.class.getName()));
    Map<Project, Case> projects = new LinkedHashMap<>();
    for (Case each : CASES) {
      Project seed = seed(root.resolve("seed" + CASES.indexOf(each)), each);
      int steps = steps(seed.copyTo(root.resolve("count" + CASES.indexOf(each))));
      assertThat(steps).isGreaterThan(10);
      for (int step = 1; step <= steps; step++) {
        Project project = seed.copyTo(root.resolve(CASES.indexOf(each) + "-" + step));
        projects.put(project, each);
        arguments.add(project.folder().toString());
      }
    }
    Process victim =
        new ProcessBuilder(arguments).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    try {
      assertThat(victim.inputReader().readLine()).isEqualTo("standing");
      assertThat(Project.said(projects.keySet().iterator().next().attempt()))
          .contains("Another run is writing");
    } finally {
      victim.destroyForcibly().waitFor();
    }
    try (Database reader = Database.open()) {
      projects.entrySet().parallelStream()
          .forEach(entry -> check(entry.getKey(), entry.getValue(), reader));
    }
  }

  private static void check(Project project, Case each, Database reader) {
    String name = project.folder().getFileName().toString();
    Report next = project.attempt();
    assertThat(next.failure()).as(name + Project.said(next)).isNull();
    try (Session session = reader.session(new Job())) {
      Function<String, List<String>> ask = sql -> session.query(sql, row -> row.string(0));
      assertThat(ask.apply(project.query(each.target, "id, v"))).as(name).isEqualTo(each.expected);
      assertThat(ask.apply(project.query("_quarantine/out.parquet", "id")))
          .as(name)
          .containsExactly("4");
      assertThat(ask.apply(project.query("_malformed/out.parquet", "text")))
          .as(name)
          .containsExactly("broken");
      session.execute(
          "ATTACH "
              + Sql.text(project.path(".assay/runs.duckdb").toString())
              + " AS "
              + Sql.name(name));
      assertThat(
              ask.apply(
                  "SELECT status FROM " + Sql.name(name) + ".runs WHERE counts_malformed > 0"))
          .as(name)
          .containsExactly("ok");
      session.execute("DETACH " + Sql.name(name));
    }
    assertThat(Verification.of(new Ledger(project.path(each.target)), new Job()).problems())
        .as(name)
        .isEmpty();
    assertThat(project.all("")).as(name).noneMatch(file -> file.toString().contains("staging"));
  }

  private static Project seed(Path folder, Case each) {
    Project project =
        new Project(folder)
            .contract(
                """
        source: {path: in.csv, load_mode: %s}
        quality: {row_rules: [{name: fine, sql: "v <> 'bad'"}]}
        materialization: {primary_key: id, %s, target_path: %s}
        """
                    .formatted(each.source, each.writing, each.target));
    project.write("in.csv", "id,v,day\n1,a,2025-01-01\n2,b,2025-01-01\n").run();
    return project.write("in.csv", BATCH);
  }

  private static int steps(Project project) {
    AtomicInteger steps = new AtomicInteger();
    new Runner(Map.of(), steps::incrementAndGet)
        .run(project.request(Mode.NEXT, null, false), new Job());
    return steps.get();
  }

  /** Runs each project up to the step that its folder is named for. */
  static final class Victim {
    public static void main(String[] folders) {
      Stream.of(folders)
          .parallel()
          .forEach(
              folder -> {
                CompletableFuture<Boolean> standing = new CompletableFuture<>();
                AtomicInteger left =
                    new AtomicInteger(
                        Integer.parseInt(folder.substring(folder.lastIndexOf('-') + 1)));
                Runnable checkpoint =
                    () -> {
                      if (left.decrementAndGet() == 0) {
                        standing.complete(true);
                        stand();
                      }
                    };
                Thread.ofPlatform()
                    .daemon()
                    .start(
                        () -> {
                          new Runner(Map.of(), checkpoint)
                              .run(
                                  new Project(Path.of(folder)).request(Mode.NEXT, null, false),
                                  new Job());
                          standing.complete(false);
                        });
                if (!standing.join()) {
                  System.exit(1);
                }
              });
      System.out.println("standing");
      stand();
    }

    private static void stand() {
      while (true) {
        LockSupport.park();
      }
    }
  }
}
