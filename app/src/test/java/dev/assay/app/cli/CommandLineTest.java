package dev.assay.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CommandLineTest {
  private static final String CONTRACT =
      """
      source: {path: in.csv}
      model: {fields: [{name: n, type: int}]}
      quality:
        row_rules: [{name: plus, sql: n > 0}]
        dataset_rules: [{unique: n}]
      materialization: {strategy: overwrite, target_path: out.parquet}
      """;

  private record Answer(int status, String out, String err) {
    JsonNode json() {
      assertThat(out.lines()).hasSize(1);
      return new JsonMapper().readTree(out);
    }
  }

  @TempDir Path folder;
  private Path contract;
  private final List<Optional<Path>> opened = new ArrayList<>();

  @BeforeEach
  void write() throws IOException {
    Files.writeString(folder.resolve("in.csv"), "n\n1\n2\n-3\n");
    contract = Files.writeString(folder.resolve("contract.yaml"), CONTRACT);
  }

  @Test
  void aRunAnswersInOneLineOfJson() {
    Answer answer = assay("run", contract.toString(), "--json");
    JsonNode stage = answer.json().at("/stages/0");

    assertThat(answer.status).isZero();
    assertThat(answer.json().path("status").asString()).isEqualTo("ok");
    assertThat(stage.path("counts").toString())
        .isEqualTo(
            "{\"source\":3,\"malformed\":0,\"deduplicated\":0,\"filtered\":0,\"reshaped\":0,\"total\":3,\"good\":2,\"quarantined\":1}");
    assertThat(stage.at("/rules/1").toString())
        .isEqualTo("{\"name\":\"plus\",\"severity\":\"error\",\"failed\":1}");
    assertThat(stage.at("/dataset_rules/0/value").asInt(-1)).isZero();
    assertThat(Path.of(stage.path("quarantine").asString()))
        .isEqualTo(folder.resolve("_quarantine/out.parquet"))
        .exists();
    assertThat(stage.path("malformed").isNull()).isTrue();
  }

  @Test
  void peopleGetASummaryAndADryRunWritesNothing() {
    Answer answer = assay("run", contract.toString(), "--dry-run");

    assertThat(answer.out)
        .containsSubsequence("3  read", "1  quarantined", "1 fail plus", "2  good");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", "contract.yaml");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "n > 0 | m > 0 | 2 | error | 4",
        "in.csv | gone.csv | 3 | error | 1",
        "source: | 'quarantine: {fail_on_quarantine: true}\nsource:' | 1 | failed | 1"
      })
  void theStatusSaysWhoseFaultItIs(String from, String to, int status, String word, int line)
      throws IOException {
    Files.writeString(contract, CONTRACT.replace(from, to));

    Answer answer = assay("run", contract.toString(), "--json");

    assertThat(answer.status).isEqualTo(status);
    assertThat(answer.json().path("status").asString()).isEqualTo(word);
    assertThat(answer.json().at("/diagnostics/0/file").asString()).isEqualTo(contract.toString());
    assertThat(answer.json().at("/diagnostics/0/line").asInt()).isEqualTo(line);
    assertThat(folder.resolve("out.parquet")).doesNotExist();
  }

  @Test
  void checkPrintsFileLineAndColumn() throws IOException {
    Files.writeString(contract, CONTRACT.replace("n > 0", "m > 0"));

    Answer answer = assay("check", contract.toString());

    assertThat(answer.status).isEqualTo(2);
    assertThat(answer.out)
        .contains("contract.yaml:4:33: Unknown column \"m\". Did you mean \"n\"?");
  }

  @ParameterizedTest
  @CsvSource({
    "run --json, 2",
    "run @ --json --fast, 2",
    "run @ --json --stage gold, 2",
    "run @ --json --engine flink, 2",
    "check missing.yaml --json, 3"
  })
  void aWrongCallAnswersInJsonToo(String call, int status) {
    Answer answer =
        assay(
            Stream.of(call.split(" ", -1))
                .map(word -> word.equals("@") ? contract.toString() : word)
                .toArray(String[]::new));

    assertThat(answer.status).isEqualTo(status);
    assertThat(answer.json().at("/diagnostics/0/severity").asString()).isEqualTo("error");
  }

  @Test
  void aFileOpensTheWindowAndAMisspeltCommandDoesNot() {
    assertThat(assay(contract.toString()).status).isZero();
    assertThat(assay("rnu").err).contains("Did you mean \"run\"?");
    assertThat(opened).containsExactly(Optional.of(contract));
  }

  @Test
  void watchAnswersEachSaveOfTheContractOrItsData() throws Exception {
    PipedWriter pipe = new PipedWriter();
    try (BufferedReader lines = new BufferedReader(new PipedReader(pipe, 1 << 16))) {
      Thread watching =
          Thread.ofPlatform()
              .start(
                  () ->
                      new Assay(Map.of(), opened::add)
                          .execute(
                              new PrintWriter(pipe, true),
                              new PrintWriter(new StringWriter()),
                              "watch",
                              contract.toString(),
                              "--json"));
      try {
        assertThat(lines.readLine()).contains("\"good\":2,");
        save(contract, CONTRACT.replace("n > 0", "n > 1"));
        assertThat(lines.readLine()).contains("\"good\":1,");
        save(folder.resolve("in.csv"), "n\n5\n6\n7\n");
        assertThat(lines.readLine()).contains("\"good\":3,");
        save(contract, CONTRACT.replace("n > 0", "n >"));
        assertThat(lines.readLine())
            .contains(
                "\"status\":\"error\"", "\"name\":\"plus\",\"severity\":\"error\",\"failed\":null");
      } finally {
        watching.interrupt();
        watching.join();
      }
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", "contract.yaml");
  }

  private void save(Path file, String text) throws IOException {
    Files.move(
        Files.writeString(folder.resolve("next.tmp"), text), file, StandardCopyOption.ATOMIC_MOVE);
  }

  private Answer assay(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        new Assay(Map.of(), opened::add)
            .execute(new PrintWriter(out, true), new PrintWriter(err, true), args);
    return new Answer(status, out.toString(), err.toString());
  }
}
