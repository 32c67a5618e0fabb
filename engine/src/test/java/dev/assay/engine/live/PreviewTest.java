package dev.assay.engine.live;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.Project.Editor;
import dev.assay.engine.core.Job;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.live.Snapshot.State;
import dev.assay.engine.run.Report;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.tally.RuleResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreviewTest {
  private static final String CONTRACT =
      Project.completed(
          """
          model: {fields: [{name: id, type: int}, {name: n, type: int}]}
          transformations: [{deduplicate: [id]}]
          quality:
            row_rules:
              - {name: even, sql: id %% 2 = 0}
              - {name: edited, sql: "%s"}""");

  @TempDir Path folder;
  private Project project;
  private Editor editor;

  @BeforeEach
  void open() {
    project = new Project(folder);
    project.write("in.csv", "id,n\n1,10\n2,20\n2,21\n3,30\n4,40\n");
    editor = new Editor(project);
  }

  @AfterEach
  void close() {
    editor.close();
  }

  @Test
  void anEditEvaluatesOnlyItsRuleAndAnUndoNothing() {
    editor.type(CONTRACT.formatted("n > 0"));

    List<String> edit =
        statementsOverRows(
            () ->
                assertThat(rule(editor.type(CONTRACT.formatted("n > 25")), "edited").failed())
                    .isEqualTo(2));
    List<String> undo =
        statementsOverRows(
            () ->
                assertThat(rule(editor.type(CONTRACT.formatted("n > 0")), "edited").failed())
                    .isZero());

    assertThat(edit).singleElement().asString().contains("> 25");
    assertThat(undo).isEmpty();
  }

  @Test
  void countsTheRowsThatOnlyOneRuleFails() {
    Snapshot snapshot = editor.type(CONTRACT.formatted("n > 25"));

    assertThat(rule(snapshot, "even").only()).isEqualTo(1);
    assertThat(rule(snapshot, "edited").only()).isEqualTo(1);
    assertThat(snapshot.outcome().orElseThrow().counts().quarantined()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"n >", "m > 1", "n IN (SELECT CAST('x' || id AS INTEGER) FROM source)"})
  void aBrokenRuleLeavesTheOthersAliveAndNeverPasses(String sql) {
    Snapshot snapshot = editor.type(CONTRACT.formatted(sql));

    assertThat(snapshot.state()).isEqualTo(State.EXACT);
    assertThat(snapshot.isWhole()).isFalse();
    assertThat(rule(snapshot, "edited").evaluable()).isFalse();
    assertThat(rule(snapshot, "even").failed()).isEqualTo(2);
    assertThat(snapshot.diagnostics())
        .singleElement()
        .satisfies(problem -> assertThat(problem.span().line()).isEqualTo(6));
    assertThat(project.report(CONTRACT.formatted(sql)).failure()).isNotNull();
    assertThat(folder.resolve("out.parquet")).doesNotExist();
  }

  @Test
  void aNewerEditCancelsTheRunningQueryAndHidesItsResult() {
    long endless =
        editor.submit(
            CONTRACT.formatted("n > (SELECT sum(hash(i)) FROM range(100000000000000) r(i))"));
    editor.await(snapshot -> snapshot.state() == State.COUNTING);

    long next = editor.submit(CONTRACT.formatted("n > 35"));
    Snapshot first = editor.await(Snapshot::isFinal);

    assertThat(first.revision()).isEqualTo(next).isGreaterThan(endless);
    assertThat(rule(first, "edited").failed()).isEqualTo(3);
  }

  @Test
  void noticesChangedDataAndWritesNothing() {
    editor.type(CONTRACT.formatted("n > 0"));
    assertThat(editor.preview.dataChanged()).isFalse();

    project.write("in.csv", "id,n\n2,-1\n");

    assertThat(editor.preview.dataChanged()).isTrue();
    assertThat(rule(editor.type(CONTRACT.formatted("n > 0")), "edited").failed()).isEqualTo(1);
    assertThat(folder.toFile().list()).containsExactly("in.csv");
  }

  @Test
  void comparesWithTheSavedText() {
    editor.preview.submit(
        new Request(
            project.contract(),
            CONTRACT.formatted("n > 25"),
            null,
            null,
            false,
            CONTRACT.formatted("n > 15")));

    Snapshot snapshot = editor.await(each -> each.saved() != null);

    assertThat(snapshot.saved().rule("edited").orElseThrow().failed()).isEqualTo(1);
    assertThat(rule(snapshot, "edited").failed()).isEqualTo(2);
  }

  @Test
  void textThatIsNoYamlGivesItsLineAndNoFigures() {
    Snapshot snapshot = editor.type("source: {path: in.csv}\nmodel: [\n");

    assertThat(snapshot.state()).isEqualTo(State.FAILED);
    assertThat(snapshot.outcomes()).isEmpty();
    assertThat(snapshot.diagnostics())
        .singleElement()
        .satisfies(problem -> assertThat(problem.span().line()).isGreaterThan(1));
  }

  /**
   * Large enough for DuckDB's threads, for a sample, and for sets that reach SQL in several pieces.
   */
  @Test
  void aLargeFileIsSampledAndThenCountedExactlyWithItsRowsInOrder() {
    int rows = 1_200_000;
    project.write(
        "in.csv",
        IntStream.range(0, rows)
            .mapToObj(i -> i + "," + i % 10)
            .collect(joining("\n", "id,n\n", "\n")));
    // A long IN list once let DuckDB store the typed rows in another order than the raw ones.
    String contract =
        Project.completed(
            """
            model: {fields: [{name: n, type: int}]}
            transformations: [{derive: {field: low, sql: "n IN (0, 1, 2, 3, 4, 5, 6)"}, phase: pre}]
            quality: {row_rules: [{name: low, sql: low}, {name: tail, sql: "id NOT LIKE '%9' AND id <> '1100003'"}]}""");

    editor.submit(contract);
    Snapshot sample = editor.await(snapshot -> !snapshot.outcomes().isEmpty());
    Snapshot exact = editor.await(Snapshot::isFinal);
    Report run = project.report(contract);

    assertThat(sample.state()).isEqualTo(State.SAMPLE);
    assertThat(sample.isWhole()).isFalse();
    assertThat(exact.outcome().orElseThrow().counts().quarantined()).isEqualTo(rows * 3 / 10 + 1);
    assertThat(rule(exact, "tail").only()).isEqualTo(1);
    assertThat(run.stages().getLast().counts()).isEqualTo(exact.outcome().orElseThrow().counts());
    try (Evaluator evaluator = editor.preview.evaluator(new Job())) {
      String misplaced =
          "SELECT count_if(n > 6 OR id = '1100003' OR id::INT <= before) FROM (SELECT *, lag(id::INT) OVER () AS before FROM read_parquet(%s))"
              .formatted(Sql.file(folder.resolve("out.parquet")));
      assertThat(evaluator.session().number(misplaced)).isZero();
    }
  }

  private static RuleResult rule(Snapshot snapshot, String name) {
    return snapshot.outcome().orElseThrow().rule(name).orElseThrow();
  }

  private static List<String> statementsOverRows(Runnable work) {
    List<String> statements = Collections.synchronizedList(new ArrayList<>());
    Logger log = Logger.getLogger("dev.assay.sql");
    Handler handler =
        new Handler() {
          @Override
          public void publish(LogRecord statement) {
            statements.add(statement.getMessage());
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        };
    log.setLevel(Level.ALL);
    log.addHandler(handler);
    try {
      work.run();
    } finally {
      log.removeHandler(handler);
      log.setLevel(null);
    }
    return statements.stream()
        .filter(sql -> sql.contains("__assay_t") || sql.contains("read_csv"))
        .toList();
  }
}
