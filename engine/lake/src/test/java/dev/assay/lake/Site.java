package dev.assay.lake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Job;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.run.History;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.RunRequest;
import dev.assay.engine.run.Stepping;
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

/** A folder with a contract, run for real. */
record Site(Path folder, Map<String, String> variables) {
  Site(Path folder) {
    this(folder, Map.of());
  }

  Path path(String name) {
    return folder.resolve(name);
  }

  Site write(String name, String text) {
    try {
      Files.createDirectories(path(name).getParent());
      Files.writeString(path(name), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Site contract(String text) {
    return write("contract.yaml", text);
  }

  /** Loads the new files in the folder "in", with a rule against the value "bad". */
  Site loading(String mode, String writing) {
    return loading("in", mode, writing);
  }

  Site loading(String source, String mode, String writing) {
    return contract(
        """
        source: {path: '%s', load_mode: %s}
        primary_key: [id]
        model:
          fields: [{name: id, type: long}, {name: v, type: string}, {name: day, type: date}]
        quality:
          row_rules: [{name: sound, sql: "v <> 'bad'"}]
        materialization: {%s}
        """
            .formatted(source, mode, writing));
  }

  Report attempt(Runnable step) {
    return attempt(Yaml.read(path("contract.yaml")), step);
  }

  Report attempt() {
    return attempt(() -> {});
  }

  Report attempt(String text, Runnable step) {
    return Stepping.runner(variables, step)
        .run(new RunRequest(path("contract.yaml"), text, Selection.ALL, false, false), new Job());
  }

  /** Gives the last stage's counts. */
  Counts run() {
    Report report = attempt();
    assertThat(report.failure()).as(said(report)).isNull();
    return report.stages().getLast().counts();
  }

  /** What a run says that must fail. */
  String refusal() {
    Report report = attempt();
    assertThat(report.failure()).isNotNull();
    return said(report);
  }

  Report verify() {
    Path contract = path("contract.yaml");
    return new History(
            new Planner(variables).plan(contract, Yaml.read(contract), Selection.ALL), null)
        .verify(new Job())
        .report();
  }

  Report copy(String source) {
    return attempt(
        "source: {path: '%s'}\nmaterialization: {strategy: overwrite, target_path: copy/rows.parquet}"
            .formatted(source),
        () -> {});
  }

  /** A source's rows as Assay reads them, sorted, with spaces between values and null as a dash. */
  List<String> rows(String source, String columns) {
    Report report = copy(source);
    assertThat(report.failure()).as(said(report)).isNull();
    return sql(
        "SELECT concat_ws(' ', *COLUMNS(*)) FROM (SELECT coalesce(COLUMNS(*)::VARCHAR, '-') FROM (SELECT %s FROM %s)) ORDER BY 1"
            .formatted(columns, Sql.file(path("copy/rows.parquet"))));
  }

  /** Writes a query's rows to a Parquet file. */
  Site parquet(String name, String query) {
    write(name, "");
    sql("COPY (%s) TO %s".formatted(query, Sql.text(path(name).toString())), "SELECT ''");
    return this;
  }

  Site cloneTo(Path other) {
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path file : tree.toList()) {
        Files.copy(file, other.resolve(folder.relativize(file)));
      }
      return new Site(other, variables);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<String> names(String below) throws IOException {
    try (Stream<Path> tree = Files.walk(path(below))) {
      return tree.filter(Files::isRegularFile)
          .map(file -> path(below).relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  static String said(Report report) {
    return report.diagnostics().stream().map(Diagnostic::message).collect(joining("\n"));
  }

  static List<String> sql(String... statements) {
    try (Database database = Database.open();
        Session session = database.session(new Job())) {
      Arrays.stream(statements, 0, statements.length - 1).forEach(session::execute);
      return session.query(statements[statements.length - 1], row -> row.string(0));
    }
  }
}
