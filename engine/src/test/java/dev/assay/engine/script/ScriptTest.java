package dev.assay.engine.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.engine.Project;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.language.Selection;
import dev.assay.engine.live.Preview;
import dev.assay.engine.live.Request;
import dev.assay.engine.live.Snapshot;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

class ScriptTest {
  private static final String PYTHON = System.getenv(Python.VARIABLE);
  private static final String SECRET = "correct-horse";
  private static final String MODEL =
      "model: {fields: [{name: n, type: int, min: 0}, {name: big, type: int, max: 100}]}\n";
  private static final String SCRIPT =
      "external_logic: {type: python, engine: polars, path: logic.py}\n";
  private static final String NOTEBOOK =
      "external_logic: {type: notebook, engine: polars, path: logic.ipynb, args: {factor: 2}}\n";

  /** Each start adds a letter to the file "starts". */
  private static final String DOUBLING =
      """
      import polars as pl
      def run(rows):
          open("starts", "a").write("x")
          print("This must not reach the program's output.")
          return rows.with_columns(big=pl.col("n") * 2)
      """;

  @TempDir Path temporary;
  private Project project;

  @BeforeAll
  static void needsPython() {
    if (PYTHON == null) {
      System.out.println("Skipping the tests of scripts, as " + Python.VARIABLE + " is not set.");
    }
    assumeTrue(PYTHON != null);
  }

  @BeforeEach
  void writeData() {
    project =
        new Project(
            temporary.resolve("my [dätä]"), Map.of("API_TOKEN", SECRET, Python.VARIABLE, PYTHON));
    project.write("in.csv", "id,n\n1,2\n2,60\n3,-1\n");
    project.write("logic.py", DOUBLING);
  }

  @Test
  void itGetsTheGoodRowsAndItsResultIsChecked() throws IOException {
    Project.Result result = project.run(Project.completed(MODEL + SCRIPT));
    assertThat(result.good().lines(List.of("id", "big"))).containsExactly("1|4");
    assertThat(result.quarantined().lines(List.of("id", "big"))).containsExactly("3|-", "2|120");
    assertThat(starts()).isEqualTo(1);
  }

  @Test
  void valuesThatItChangesAreCheckedAgain() {
    project.write(
        "logic.py",
        """
        import polars as pl
        def run(rows):
            return pl.DataFrame({"n": ["7", "-5", "1.5", "9"], "x": [1.0, 1.0, 1.0, float("nan")]})
        """);
    project.write("in.csv", "id,n,x\n1,2,3\n");
    Project.Result result =
        project.run(
            Project.completed(
                """
                model: {fields: [{name: n, type: int, min: 0}, {name: x, type: float}]}
                quality: {row_rules: [{name: dropped_column, sql: "id <> ''"}]}
                """
                    + SCRIPT));
    assertThat(result.good().lines(List.of("n"))).containsExactly("7");
    assertThat(result.quarantined().lines(List.of("_lakelogic_errors")))
        .satisfiesExactly(
            errors -> assertThat(errors).contains("n_range"),
            errors -> assertThat(errors).contains("n_type"),
            errors -> assertThat(errors).contains("x_type"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"polars", "pandas"})
  void valuesComeBackAsTheyWent(String engine) {
    project.write(
        "in.csv",
        """
        i,d,day,at,zoned,yes,s,f
        9007199254740993,12345678901234567.89,0001-01-01,9999-12-31 23:59:59.999999,2024-01-01T00:00:00Z,true,NA,0.1
        ,,,,,,,
        -1,0.00,2024-02-29,1970-01-01 00:00:00,1500-01-01T00:00:00Z,false, 007 ü😀,1e-320
        """);
    project.write("logic.py", "def run(rows): return rows");
    String model =
        """
        model:
          fields: [{name: i, type: int}, {name: d, type: "decimal(20,2)"}, {name: day, type: date},
            {name: at, type: timestamp}, {name: zoned, type: timestamp_tz}, {name: yes, type: boolean},
            {name: s, type: string}, {name: f, type: float}]
        transformations: [{derive: {field: nothing, sql: "nullif(i, -1)"}}, {derive: {field: huge, sql: "i::HUGEINT * 1000003"}}]
        """;
    Project.Grid plain = project.run(Project.completed(model)).good();
    assertThat(plain.rows()).hasSizeGreaterThan(1);
    assertThat(project.run(Project.completed(model + SCRIPT.replace("polars", engine))).good())
        .isEqualTo(plain);
  }

  @Test
  void itGetsLinksAndArgumentsAndMayGroup() {
    project.write("names.csv", "id,team\n1,a\n2,a\n3,b\n");
    project.write(
        "logic.py",
        """
        def total(rows, links, engine, **args):
            assert engine == "pandas"
            assert args == {"on": "NO", "zip": "0123", "deep": [1, 2.5, True, None, {"n": "3"}]}, args
            return rows.merge(links["names"]).groupby("team")[["n"]].sum()
        """);
    Project.Result result =
        project.run(
            Project.completed(
                """
                model: {fields: [{name: n, type: int}]}
                links: [{name: names, path: names.csv}]
                external_logic:
                  {type: python, engine: pandas, path: logic.py, entrypoint: total,
                   args: {on: NO, zip: 0123, deep: [1, 2.5, true, null, {n: "3"}]}}
                """));
    assertThat(result.diagnostics()).isEmpty();
    assertThat(result.good().lines(List.of("team", "n"))).containsExactly("a|62", "b|-1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          def run(rows): return 1 / 0                     | RESOURCE | failed on line 2: ZeroDivisionError
          def run(rows): raise OSError(os.environ['API_TOKEN']) | RESOURCE | OSError: ***
          def run(rows): os._exit(7)                      | RESOURCE | ended early, with status 7
          def run(rows): os._exit(0)                      | CONTRACT | gave no rows
          def run(rows): rows.head(1)                     | CONTRACT | gave no rows
          def run(rows): return [1]                       | CONTRACT | returned a list
          def run(rows, factor): return rows              | CONTRACT | 'factor'
          def main(rows): return rows                     | CONTRACT | has no function run(). It has main.
          def run(rows) return rows                       | CONTRACT | not valid Python, on line 2
          """)
  void aFailureIsNamedAndLeavesTheTarget(String code, Failure.Kind kind, String words)
      throws IOException {
    project.run(Project.completed(MODEL));
    byte[] before = Files.readAllBytes(project.folder().resolve("out.parquet"));
    project.write("logic.py", "import os\n" + code);
    Report report = project.report(Project.completed(MODEL + SCRIPT));
    assertThat(said(report.diagnostics()))
        .startsWith("The script logic.py ")
        .contains(words)
        .doesNotContain(SECRET);
    assertThat(report.failure()).isEqualTo(kind);
    assertThat(project.folder().resolve("out.parquet")).hasBinaryContent(before);
  }

  @Test
  void theTimeLimitEndsItAndWhatItStarted() throws Exception {
    project.write(
        "logic.py",
        """
        import subprocess, sys
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        with open("child", "w") as file: file.write(str(child.pid))
        child.wait()
        """);
    Report report = project.report(Project.completed(SCRIPT.replace("}", ", timeout_seconds: 5}")));
    assertThat(said(report.diagnostics())).contains("was stopped after 5 s");
    assertThat(project.folder().resolve("out.parquet")).doesNotExist();
    long child = Long.parseLong(Files.readString(project.folder().resolve("child")));
    // One that has ended keeps its number until it is reaped, but has no command.
    assertThat(ProcessHandle.of(child).flatMap(found -> found.info().command())).isEmpty();
  }

  @Test
  void masksOutliveItAndItsComplaintsQuoteNoValue() {
    project.write("in.csv", "email,n\nada@example.com,1\n");
    String contract =
        Project.completed(
            "model: {fields: [{name: email, type: string, masking: redact}, {name: n, type: int}]}\n"
                + SCRIPT);
    assertThat(project.run(contract).good().lines(List.of("email", "big")))
        .containsExactly("***|2");
    project.write("logic.py", "def run(rows): raise ValueError(rows['email'][0])");
    assertThat(said(project.run(contract).diagnostics()))
        .contains("line 1: ValueError")
        .doesNotContain("ada@");
  }

  @Test
  void aFileFromAnEarlierRunIsNoResult() {
    String contract = Project.completed(SCRIPT.replace("}", ", output_path: own.csv}"));
    project.write("logic.py", "def run(rows): rows.head(1).write_csv('own.csv')");
    assertThat(project.run(contract).good().lines(List.of("id"))).containsExactly("1");
    project.write("logic.py", "def run(rows): pass");
    assertThat(said(project.run(contract).diagnostics())).contains("gave no rows");
    assertThat(said(project.run(contract.replace("own.csv", "out.parquet")).diagnostics()))
        .contains("another file than the target");
  }

  @Test
  void aMissingPythonIsNamed() {
    Project without =
        new Project(
            project.folder(), Map.of(Python.VARIABLE, temporary.resolve("none").toString()));
    assertThat(said(without.run(Project.completed(SCRIPT)).diagnostics()))
        .contains("needs Python", Python.VARIABLE);
  }

  @Test
  void aCheckStartsNothingAndLaterStagesSeeItsColumns() throws IOException {
    String contract =
        Project.completed(MODEL + SCRIPT)
            + """

            stages:
              gold:
                source: {path: out.parquet}
                external_logic: null
                transformations: [{sql: SELECT sum(big) AS total FROM source}]
                materialization: {target_path: gold.parquet}
            """;
    Report check =
        new Runner(project.variables())
            .check(project.contract(), contract, Selection.ALL, new Job());
    assertThat(check.diagnostics()).isEmpty();
    assertThat(starts()).isZero();
    assertThat(project.run(contract).good().lines(List.of("total"))).containsExactly("4");
    assertThat(starts()).isEqualTo(1);
  }

  @Test
  void aPreviewRunsItOnlyOnRequestAndKeepsItsResult() throws Exception {
    Set<String> agreed = ConcurrentHashMap.newKeySet();
    BlockingQueue<Snapshot> snapshots = new LinkedBlockingQueue<>();
    try (Preview preview =
        new Preview(project.variables(), access -> agreed.contains(access.key()), snapshots::add)) {
      Typist typist =
          model -> {
            preview.submit(
                new Request(
                    project.contract(),
                    Project.completed(model + SCRIPT),
                    null,
                    null,
                    false,
                    null));
            while (true) {
              Snapshot snapshot = snapshots.poll(2, TimeUnit.MINUTES);
              if (snapshot.isFinal()) {
                return snapshot;
              }
            }
          };
      Snapshot opened = typist.type(MODEL);
      assertThat(opened.outcomes().getLast().rules())
          .filteredOn(rule -> !rule.evaluable())
          .extracting(rule -> rule.label().name())
          .containsExactly("big_range");
      assertThat(starts()).isZero();

      agreed.add(opened.plan().permits().withheld().getFirst().key());
      assertThat(good(typist.type(MODEL))).isEqualTo(1);
      assertThat(good(typist.type(MODEL.replace("100", "200")))).isEqualTo(2);
      assertThat(typist.type(MODEL.replace("min: 0", "min: 5")).isWhole()).isFalse();
      assertThat(good(typist.type(MODEL))).isEqualTo(1);
      assertThat(starts()).isEqualTo(1);

      project.write("logic.py", DOUBLING.replace("* 2", "* missing"));
      assertThat(preview.dataChanged()).isTrue();
      agreed.add(typist.type(MODEL).plan().permits().withheld().getFirst().key());
      for (int edit = 0; edit < 2; edit++) {
        Snapshot failed = typist.type(MODEL);
        assertThat(said(failed.diagnostics())).contains("NameError");
        assertThat(failed.plan().permits().withheld()).as("another attempt").hasSize(1);
      }
      assertThat(starts()).isEqualTo(2);
    }
  }

  @Test
  void aNotebookMayExchangeFiles() {
    notebook(
        "import polars as pl",
        """
        rows = pl.read_parquet(LAKELOGIC_PARAMS["lakelogic_input_path"])
        rows.with_columns(big=pl.col("n") * factor).write_parquet(lakelogic_output_path)
        """);
    assertThat(project.run(Project.completed(MODEL + NOTEBOOK)).good().lines(List.of("big")))
        .containsExactly("4");
  }

  @Test
  void aNotebookMayHaveAnEntryPoint() {
    notebook("def run(rows, factor): return rows.with_columns(big=rows['n'] * factor)");
    assertThat(project.run(Project.completed(MODEL + NOTEBOOK)).good().lines(List.of("big")))
        .containsExactly("4");
  }

  @Test
  void aNotebookThatFailsAfterWritingCountsForNothing() {
    notebook(
        "import shutil; shutil.copy(lakelogic_input_path, lakelogic_output_path)", "{}['lost']");
    assertThat(said(project.run(Project.completed(MODEL + NOTEBOOK)).diagnostics()))
        .isEqualTo("The notebook logic.ipynb failed in cell 2: KeyError: 'lost'");
    assertThat(project.folder().resolve("out.parquet")).doesNotExist();
  }

  private interface Typist {
    Snapshot type(String model) throws InterruptedException;
  }

  private static long good(Snapshot snapshot) {
    assertThat(snapshot.isWhole()).as(said(snapshot.diagnostics())).isTrue();
    return snapshot.outcomes().getLast().counts().good();
  }

  private long starts() throws IOException {
    Path file = project.folder().resolve("starts");
    return Files.exists(file) ? Files.size(file) : 0;
  }

  private static String said(List<Diagnostic> diagnostics) {
    return diagnostics.stream().map(Diagnostic::message).collect(Collectors.joining("\n"));
  }

  private void notebook(String... sources) {
    ObjectNode book =
        JsonNodeFactory.instance.objectNode().put("nbformat", 4).put("nbformat_minor", 4);
    book.putObject("metadata");
    ArrayNode cells = book.putArray("cells");
    for (String source : sources) {
      ObjectNode cell =
          cells
              .addObject()
              .put("cell_type", "code")
              .put("source", source)
              .putNull("execution_count");
      cell.putObject("metadata");
      cell.putArray("outputs");
    }
    project.write("logic.ipynb", book.toString());
  }
}
