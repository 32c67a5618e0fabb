package dev.assay.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.bind.Mode;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Job;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Split;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.live.Preview;
import dev.assay.engine.live.Request;
import dev.assay.engine.live.Snapshot;
import dev.assay.engine.plan.Mask;
import dev.assay.engine.run.History;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.RunRequest;
import dev.assay.engine.run.Runner;
import dev.assay.engine.run.StageReport;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.stored.Quarantine;
import dev.assay.engine.tally.Counts;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.yaml.Yaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder with a contract and its data, which tests preview, run and read back. */
public record Project(Path folder, Map<String, String> variables) {
  /** Rows as text: the column names, then each row. Null is a dash. */
  public record Grid(List<String> columns, List<List<String>> rows) {
    public static final Grid NONE = new Grid(List.of(), List.of());

    static Grid of(Session session, String query) {
      List<String> columns = session.describe(query).stream().map(Column::name).toList();
      return new Grid(
          columns,
          session.query(
              "SELECT COLUMNS(*)::VARCHAR FROM (" + query + ")",
              row ->
                  IntStream.range(0, columns.size())
                      .mapToObj(i -> requireNonNullElse(row.text(i), "-"))
                      .toList()));
    }

    /** One line for each row, with cells between bars. A column that is not there reads as null. */
    public List<String> lines(List<String> wanted) {
      return rows.stream()
          .map(
              row ->
                  wanted.stream()
                      .map(name -> columns.contains(name) ? row.get(columns.indexOf(name)) : "-")
                      .collect(joining("|")))
          .toList();
    }
  }

  /** What came of the last stage. */
  public record Result(
      List<Diagnostic> diagnostics, @Nullable StageReport stage, Grid good, Grid quarantined) {}

  public Project(Path folder) {
    this(folder, Map.of(Mask.SALT, "pepper"));
  }

  public Path path(String name) {
    return folder.resolve(name);
  }

  public Project write(String name, String text) {
    try {
      Files.createDirectories(path(name).getParent());
      Files.writeString(path(name), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path contract() {
    return path("contract.yaml");
  }

  public Project contract(String text) {
    return write("contract.yaml", text);
  }

  public String text() {
    return Yaml.read(contract());
  }

  public Project edit(String old, String replacement) {
    assertThat(text()).contains(old);
    return contract(text().replace(old, replacement));
  }

  /** Adds the usual source and target, unless the text names its own. */
  public static String completed(String contract) {
    return contract
        + (contract.matches("(?sm).*^source:.*") ? "" : "\nsource: {path: in.csv}")
        + (contract.matches("(?sm).*^materialization:.*")
            ? ""
            : "\nmaterialization: {strategy: overwrite, target_path: out.parquet}");
  }

  public RunRequest request(Mode mode, String stage, boolean dry) {
    return new RunRequest(contract(), text(), Selection.of(stage, null), dry, mode);
  }

  public Report attempt(Mode mode, String stage) {
    return new Runner(variables).run(request(mode, stage, false), new Job());
  }

  public Report attempt() {
    return attempt(Mode.NEXT, null);
  }

  /** Runs a text that need not be saved. */
  public Report report(String text) {
    return new Runner(variables)
        .run(new RunRequest(contract(), text, Selection.ALL, false, false), new Job());
  }

  /** Runs, and holds the counts against those of a dry run just before. */
  public Report run(Mode mode, String stage) {
    Report dry = new Runner(variables).run(request(mode, stage, true), new Job());
    Report real = attempt(mode, stage);
    assertThat(real.failure()).as(said(real)).isNull();
    assertThat(dry.stages().stream().map(StageReport::counts))
        .as(said(dry))
        .isEqualTo(real.stages().stream().map(StageReport::counts).toList());
    return real;
  }

  /** Gives the last stage's counts. */
  public Counts run() {
    return run(Mode.NEXT, null).stages().getLast().counts();
  }

  public Result run(String text) {
    return resultOf(report(text));
  }

  public Result resultOf(Report report) {
    StageReport stage = report.stages().isEmpty() ? null : report.stages().getLast();
    return stage == null
        ? new Result(report.diagnostics(), null, Grid.NONE, Grid.NONE)
        : new Result(report.diagnostics(), stage, read(stage.target()), read(stage.quarantine()));
  }

  public History history() {
    return new History(new Planner(variables).plan(contract(), text(), Selection.ALL), null);
  }

  public Report verify() {
    return history().verify(new Job()).report();
  }

  public static String said(Report report) {
    return report.diagnostics().stream().map(Diagnostic::message).collect(joining("\n"));
  }

  public static Grid read(@Nullable Path file) {
    if (file == null) {
      return Grid.NONE;
    }
    try (Database database = Database.open();
        Session session = database.session(new Job())) {
      return Grid.of(session, "FROM read_parquet(" + Sql.file(file) + ")");
    }
  }

  /**
   * The rows of a file or a folder, sorted, with their values joined by spaces and null as a dash.
   */
  public List<String> rows(String place, String columns) {
    return sql(query(place, columns));
  }

  public String query(String place, String columns) {
    String from =
        place.endsWith(".csv")
            ? "read_csv(" + Sql.file(path(place)) + ", all_varchar = true)"
            : "read_parquet("
                + Sql.files(files(place))
                + ", union_by_name = true, hive_partitioning = false)";
    return "SELECT concat_ws(' ', *COLUMNS(*)) FROM (SELECT coalesce(COLUMNS(*)::VARCHAR, '-') FROM (SELECT %s FROM %s)) ORDER BY 1"
        .formatted(columns, from);
  }

  /** Gives the first column of the last statement. */
  public static List<String> sql(String... statements) {
    try (Database database = Database.open();
        Session session = database.session(new Job())) {
      Arrays.stream(statements, 0, statements.length - 1).forEach(session::execute);
      return session.query(statements[statements.length - 1], row -> row.string(0));
    }
  }

  public List<Path> files(String place) {
    return all(place).stream()
        .filter(file -> file.toString().endsWith(".parquet") && Files.isRegularFile(file))
        .toList();
  }

  public List<Path> all(String place) {
    try (Stream<Path> tree = Files.walk(path(place))) {
      return tree.sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Project copyTo(Path other) {
    try {
      for (Path file : all("")) {
        Files.copy(
            file, other.resolve(folder.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
      }
      return new Project(other, variables);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Result preview(String text) {
    try (Editor editor = new Editor(this)) {
      return editor.result(editor.type(text));
    }
  }

  /** One preview that is given one text after another. */
  public static final class Editor implements AutoCloseable {
    private final Project project;
    public final BlockingQueue<Snapshot> snapshots = new LinkedBlockingQueue<>();
    public final Preview preview;

    public Editor(Project project) {
      this.project = project;
      preview = new Preview(project.variables, snapshots::add);
    }

    public long submit(String text) {
      return preview.submit(new Request(project.contract(), text, null, null, true, null));
    }

    public Snapshot type(String text) {
      long revision = submit(text);
      return await(snapshot -> snapshot.revision() == revision && snapshot.isFinal());
    }

    public Snapshot await(Predicate<Snapshot> wanted) {
      try {
        while (true) {
          Snapshot snapshot =
              requireNonNull(snapshots.poll(2, TimeUnit.MINUTES), "the preview gave no answer");
          if (wanted.test(snapshot)) {
            return snapshot;
          }
        }
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }

    public Result result(Snapshot snapshot) {
      if (snapshot.outcomes().isEmpty()) {
        return new Result(snapshot.diagnostics(), null, Grid.NONE, Grid.NONE);
      }
      Outcome outcome = snapshot.outcomes().getLast();
      Flow flow = outcome.flow();
      try (Evaluator evaluator = preview.evaluator(new Job())) {
        List<Split> splits =
            flow.splits().stream()
                .filter(split -> evaluator.count(split.quarantined().rows()) > 0)
                .toList();
        return new Result(
            snapshot.diagnostics(),
            StageReport.of(outcome, false),
            flow.output().columns().isEmpty()
                ? Grid.NONE
                : Grid.of(evaluator.session(), evaluator.select(flow.output())),
            splits.isEmpty()
                ? Grid.NONE
                : Grid.of(evaluator.session(), evaluator.select(Quarantine.entries(flow, splits))));
      }
    }

    @Override
    public void close() {
      preview.close();
    }
  }
}
