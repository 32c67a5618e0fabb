package dev.assay.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.engine.Project;
import dev.assay.engine.core.Job;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.eval.Engine;
import dev.assay.engine.plan.Mask;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.StageReport;
import dev.assay.engine.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Two folders with the same files, in which a contract runs on DuckDB and on Spark. */
record Twins(Path root) {
  /** Ids of runs, and their times. */
  private static String changing() {
    return "[0-9a-f]{8}-[0-9a-f-]{27}|" + LocalDate.now(ZoneOffset.UTC) + "[ T][\\d:.]+";
  }

  /** The environment of a run on Spark. Without a server the test is skipped. */
  static Map<String, String> server() {
    String remote = System.getenv("SPARK_REMOTE");
    if (remote == null) {
      System.err.println("Skipped: a test on Spark, as SPARK_REMOTE names no server.");
    }
    assumeTrue(remote != null);
    return at(remote);
  }

  static Map<String, String> at(String remote) {
    return Map.of(Engine.VARIABLE, "spark", "SPARK_REMOTE", remote, Mask.SALT, "pepper");
  }

  Path folder(Engine engine) {
    return root.resolve(engine.name());
  }

  void write(String name, String text) {
    for (Engine engine : Engine.values()) {
      new Project(folder(engine)).write(name, text);
    }
  }

  private Report run(Engine engine, String contract) {
    Path folder = folder(engine);
    return (engine == Engine.SPARK ? new Project(folder, server()) : new Project(folder))
        .report(contract);
  }

  /** Runs both, and compares their figures and all of their files, with types and order. */
  Report agreeOn(String contract) throws IOException {
    Report spark = run(Engine.SPARK, contract);
    Report duck = run(Engine.DUCKDB, contract);
    assertThat(spark.failure())
        .as("%s%n%s", spark.diagnostics(), duck.diagnostics())
        .isEqualTo(duck.failure());
    assertThat(figures(spark)).as(contract).isEqualTo(figures(duck));
    List<String> ours = files(Engine.SPARK);
    List<String> theirs = files(Engine.DUCKDB);
    for (int i = 0; i < Math.min(ours.size(), theirs.size()); i++) {
      assertThat(ours.get(i)).as("line %d of%n%s", i, contract).isEqualTo(theirs.get(i));
    }
    assertThat(ours).hasSameSizeAs(theirs);
    return spark;
  }

  private static List<String> figures(Report report) {
    List<String> lines = new ArrayList<>();
    for (StageReport stage : report.stages()) {
      // How far a failing run gets is up to the engine.
      lines.add(stage.stage() + (report.failure() == null ? stage.counts() : ""));
      stage
          .rules()
          .forEach(
              rule -> lines.add(rule.label().name() + " " + rule.failed() + " " + rule.only()));
      stage
          .measures()
          .forEach(
              measure ->
                  lines.add(
                      measure.rule().label().name()
                          + " "
                          + measure.passed()
                          + " "
                          + (measure.rule().label().name().equals("freshness")
                              ? ""
                              : measure.value())));
    }
    report.diagnostics().forEach(said -> lines.add(said.severity() + " " + said.span()));
    return lines;
  }

  /** What the data files hold, without ids and times of runs. */
  List<String> files(Engine engine) throws IOException {
    Path folder = folder(engine);
    List<List<String>> files = new ArrayList<>();
    try (Database database = Database.open();
        Session session = database.session(new Job());
        Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
        String name = folder.relativize(file).toString();
        List<String> lines = new ArrayList<>();
        assertThat(name).doesNotContain(".assay-scratch");
        if (name.endsWith(".csv")) {
          lines.add(name);
          lines.addAll(Files.readAllLines(file));
        } else if (name.endsWith(".parquet")) {
          String from = "FROM read_parquet(" + Sql.file(file) + ", hive_partitioning = false)";
          lines.add(folder.relativize(file.getParent()) + " " + session.describe(from));
          lines.addAll(
              session.query("SELECT t::VARCHAR FROM (" + from + ") t", row -> row.string(0)));
        }
        files.add(
            lines.stream()
                .map(line -> line.replace(folder.toString(), "").replaceAll(changing(), "*"))
                .toList());
      }
    }
    // The names of parts are partly random.
    return files.stream()
        .sorted(Comparator.comparing(Object::toString))
        .flatMap(List::stream)
        .toList();
  }
}
