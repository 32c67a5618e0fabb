package dev.assay.engine.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.bind.Mode;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Job;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.tally.Counts;
import dev.assay.engine.yaml.Yaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A folder with a contract, run for real and read back with plain SQL. */
record Project(Path folder) {
  Project write(String name, String text) {
    try {
      Files.createDirectories(path(name).getParent());
      Files.writeString(path(name), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Project contract(String text) {
    return write("contract.yaml", text);
  }

  Project edit(String old, String replacement) {
    assertThat(text()).contains(old);
    return contract(text().replace(old, replacement));
  }

  Path path(String name) {
    return folder.resolve(name);
  }

  String text() {
    return Yaml.read(path("contract.yaml"));
  }

  RunRequest request(Mode mode, String stage, boolean dry) {
    return new RunRequest(path("contract.yaml"), text(), Selection.of(stage, null), dry, mode);
  }

  Report attempt(Mode mode, String stage) {
    return new Runner(Map.of()).run(request(mode, stage, false), new Job());
  }

  Report attempt() {
    return attempt(Mode.NEXT, null);
  }

  /** Runs, and holds the counts against those of a dry run just before. */
  Report run(Mode mode, String stage) {
    Report dry = new Runner(Map.of()).run(request(mode, stage, true), new Job());
    Report real = attempt(mode, stage);
    assertThat(real.failure()).as(said(real)).isNull();
    assertThat(dry.stages().stream().map(StageReport::counts))
        .as(said(dry))
        .isEqualTo(real.stages().stream().map(StageReport::counts).toList());
    return real;
  }

  /** Gives the last stage's counts. */
  Counts run() {
    return run(Mode.NEXT, null).stages().getLast().counts();
  }

  History history() {
    return new History(
        new Planner(Map.of()).plan(path("contract.yaml"), text(), Selection.ALL), null);
  }

  Report verify() {
    return history().verify(new Job()).report();
  }

  static String said(Report report) {
    return report.diagnostics().stream().map(Diagnostic::message).collect(joining("\n"));
  }

  /**
   * The rows of a file or a folder, sorted, with their values joined by spaces and null as a dash.
   */
  List<String> rows(String place, String columns) {
    return sql(query(place, columns));
  }

  String query(String place, String columns) {
    String from =
        place.endsWith(".csv")
            ? "read_csv(" + Sql.file(path(place)) + ", all_varchar = true)"
            : "read_parquet("
                + files(place).stream().map(Sql::file).collect(joining(", ", "[", "]"))
                + ", union_by_name = true, hive_partitioning = false)";
    return "SELECT concat_ws(' ', *COLUMNS(*)) FROM (SELECT coalesce(COLUMNS(*)::VARCHAR, '-') FROM (SELECT "
        + columns
        + " FROM "
        + from
        + "))  ORDER BY 1";
  }

  static List<String> sql(String... statements) {
    try (Database database = Database.open();
        Session session = database.session(new Job())) {
      Arrays.stream(statements, 0, statements.length - 1).forEach(session::execute);
      return session.query(statements[statements.length - 1], row -> row.string(0));
    }
  }

  List<Path> files(String place) {
    return all(place).stream()
        .filter(file -> file.toString().endsWith(".parquet") && Files.isRegularFile(file))
        .toList();
  }

  List<Path> all(String place) {
    try (Stream<Path> tree = Files.walk(path(place))) {
      return tree.sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
