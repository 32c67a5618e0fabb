package dev.assay.lake;

import static dev.assay.engine.Project.said;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.bind.Mode;
import dev.assay.engine.core.Job;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.Stepping;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.tally.Counts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A project whose rows are read back through Assay, as they lie in a Delta table or a bucket. */
record Site(Project project) {
  Site(Path folder) {
    this(new Project(folder));
  }

  Path path(String name) {
    return project.path(name);
  }

  Site write(String name, String text) {
    project.write(name, text);
    return this;
  }

  Site contract(String text) {
    project.contract(text);
    return this;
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

  /** {@code step} hears of each step of the commit. */
  Report attempt(Runnable step) {
    return Stepping.runner(project.variables(), step)
        .run(project.request(Mode.NEXT, null, false), new Job());
  }

  /**
   * Gives the last stage's counts. No dry run goes before it, which would use up a test's faults.
   */
  Counts run() {
    Report report = project.attempt();
    assertThat(report.failure()).as(said(report)).isNull();
    return report.stages().getLast().counts();
  }

  /** What a run says that must fail. */
  String refusal() {
    Report report = project.attempt();
    assertThat(report.failure()).isNotNull();
    return said(report);
  }

  Report copy(String source) {
    return project.report(
        "source: {path: '%s'}\nmaterialization: {strategy: overwrite, target_path: copy/rows.parquet}"
            .formatted(source));
  }

  /** A source's rows as Assay reads them, sorted, with spaces between values and null as a dash. */
  List<String> rows(String source, String columns) {
    Report report = copy(source);
    assertThat(report.failure()).as(said(report)).isNull();
    return project.rows("copy/rows.parquet", columns);
  }

  /** Writes a query's rows to a Parquet file. */
  Site parquet(String name, String query) {
    write(name, "");
    Project.sql("COPY (%s) TO %s".formatted(query, Sql.text(path(name).toString())), "SELECT ''");
    return this;
  }

  List<String> names(String below) {
    return project.all(below).stream()
        .filter(Files::isRegularFile)
        .map(file -> path(below).relativize(file).toString())
        .toList();
  }
}
