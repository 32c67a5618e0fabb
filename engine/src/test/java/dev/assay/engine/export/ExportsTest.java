package dev.assay.engine.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.engine.Project;
import dev.assay.engine.core.Job;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.inspect.Excerpt;
import dev.assay.engine.inspect.Inspection;
import dev.assay.engine.inspect.Subset;
import dev.assay.engine.inspect.View;
import dev.assay.engine.live.Snapshot;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportsTest {
  private static final String CONTRACT =
      Project.completed(
          """
          model:
            fields:
              - {name: n, type: int, min: 0}
              - {name: day, type: date}
              - {name: pin, type: int, masking: redact}
          """);

  @TempDir Path folder;
  private Project.Editor editor;
  private Evaluator evaluator;
  private Snapshot snapshot;
  private Exports exports;

  @BeforeEach
  void preview() {
    Project project = new Project(folder);
    project.write(
        "in.csv",
        """
        =note,n,day,pin
        @home,1,2024-01-31,4711
        007,1234567890123456789,1850-01-01,4711
        <b>_x0041_ & \u0001,-2,2024-01-31,4711
        =1+1,-x,2024-01-31,secret
        torn,4711
        """);
    editor = new Project.Editor(project);
    snapshot = editor.type(CONTRACT);
    evaluator = editor.preview.evaluator(new Job());
    exports = new Exports(new Inspection(evaluator, snapshot.flow(), null), snapshot.plan());
  }

  @AfterEach
  void close() {
    evaluator.close();
    editor.close();
  }

  @Test
  void csvGuardsTextButNotNumbers() {
    exports.good(folder.resolve("good.csv"));
    exports.quarantined(folder.resolve("bad.csv"));

    assertThat(folder.resolve("good.csv"))
        .content()
        .contains("'=note", "'@home", "007,1234567890123456789,1850-01-01,***");
    assertThat(folder.resolve("bad.csv"))
        .content(StandardCharsets.UTF_8)
        .contains(
            "'=note,n,day,pin,reasons,source_file,source_line",
            ",-2,2024-01-31,***,",
            "n_range",
            "'=1+1,'-x,2024-01-31,***,",
            "in.csv,5");
    assertThat(exports.malformedNote()).get().asString().contains("has 1");
  }

  @Test
  void aWorkbookReadsBackAsItWasWritten() throws IOException {
    exports.shown(View.ALL.sorted(new View.Sort("n", false)), folder.resolve("all.xlsx"));

    assertThat(
            new Project(folder)
                .preview("source: all.xlsx")
                .good()
                .lines(List.of("=note", "n", "day", "source_line")))
        .containsExactly(
            "<b>_x0041_ & \u0001|-2|2024-01-31|4",
            "@home|1|2024-01-31|2",
            "007|1234567890123456789|1850-01-01|3",
            "=1+1|-x|2024-01-31|5");
    assertThat(sheet("all.xlsx", 1))
        .contains("<c s=\"4\"><v>-2</v>")
        .doesNotContain("<f>", "4711", "secret");
  }

  @Test
  void rowsPastASheetsLimitGoOnInTheNext() throws IOException {
    Spreadsheet rows = new Spreadsheet("Rows", Excerpt.of(exports.in(), View.ALL), false);

    assertThat(ExcelExport.write(rows, folder.resolve("all.xlsx"), 3)).isEqualTo(4);
    assertThat(sheet("all.xlsx", 1)).contains("=note", "@home").doesNotContain("=1+1");
    assertThat(sheet("all.xlsx", 2)).contains("=note", "=1+1").doesNotContain("@home");
  }

  @Test
  void noFormatShowsAMaskedValue() {
    exports.shown(View.ALL.watching("pin + 0"), folder.resolve("shown.parquet"));
    exports.shown(View.ALL.of(Subset.Whole.MALFORMED), folder.resolve("torn.csv"));
    exports.report(snapshot.outcome().orElseThrow(), folder.resolve("report.html"));

    assertThat(Project.read(folder.resolve("shown.parquet")).rows())
        .hasSize(4)
        .asString()
        .contains("***")
        .doesNotContain("4711");
    assertThat(folder.resolve("torn.csv")).content().contains("in.csv,6").doesNotContain("4711");
    assertThat(folder.resolve("report.html"))
        .content(StandardCharsets.UTF_8)
        .contains("2 quarantined", "&lt;b&gt;_x0041_", "n_range")
        .doesNotContain("4711", "secret");
  }

  @Test
  void theContractsOwnFilesAreNotReplaced() {
    assertThatThrownBy(() -> exports.good(folder.resolve("in.csv")))
        .hasMessageContaining("reads or writes");
    assertThatThrownBy(() -> exports.good(folder.resolve("out.parquet")))
        .hasMessageContaining("reads or writes");
    new Project(folder).write("other.yaml", CONTRACT);
    assertThatThrownBy(
            () -> Exports.odcs(snapshot.plan(), snapshot.stage(), folder.resolve("other.yaml")))
        .hasMessageContaining("is no ODCS");
  }

  private String sheet(String book, int number) throws IOException {
    try (ZipFile zip = new ZipFile(folder.resolve(book).toFile())) {
      return new String(
          zip.getInputStream(zip.getEntry("xl/worksheets/sheet" + number + ".xml")).readAllBytes(),
          StandardCharsets.UTF_8);
    }
  }
}
