package dev.assay.engine.draft;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.assay.engine.Project;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.edit.Edits;
import dev.assay.engine.edit.Piece;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.inspect.Inspection;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.RuleResult;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DraftTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      n       | 1~22~333                     | type: integer
      n       | 1.5~22~0.333                 | type: float
      n       | 1.50~22.10                   | type: 'decimal(18,2)'
      n       | 1.234,5~7,25                 | type: float, decimal_separator: ',', thousands_separator: .
      n       | 1,250~950                    | type: integer, thousands_separator: ','
      n       | 1.250~950                    | type: integer, decimal_separator: ',', thousands_separator: .
      n       | 1,234~5,678                  | type: string
      n       | 007~12                       | type: string
      n       | 123456789012345678901~5      | type: string
      n       | 123456789012345678.25~5.10   | type: 'decimal(38,2)'
      phone   | 5551234567~5557654321        | type: string
      ok      | Y~n                          | type: boolean
      sex     | F~F                          | type: string
      day     | 20240131~20240201            | type: date
      day     | 31/01/2024~01/02/2024        | type: date, format: '%d/%m/%Y'
      day     | 01/31/2024~2024-02-01        | type: date, format: ['%m/%d/%Y', '%Y-%m-%d']
      day     | 01/02/2024~03/04/2024        | type: string
      month   | 2024-01~2024-02              | type: string
      at      | 2024-01-31T10:00:00+02:00    | type: timestamp_tz
      at      | 1/31/2024 9:05 PM            | type: timestamp, format: '%m/%d/%Y %I:%M %p'
      """)
  void picksATypeThatChangesNoValue(String name, String values, String expected) {
    String draft = draft(name + ";other\n" + values.replace("~", ";x\n") + ";x\n");

    assertThat(fields(draft))
        .first()
        .isIn("name: " + name + ", " + expected, "name: " + name + ", " + expected + ", pii: true");
    assertThat(new Project(folder).run(draft).stage().counts().quarantined()).isZero();
  }

  @Test
  void aDecimalCommaInOneColumnSettlesThoseThatReadEitherWay() {
    assertThat(fields(draft("litres;price;odometer\n41,25;1,739;123.456\n7,50;1,812;98.765\n")))
        .contains(
            "name: price, type: float, decimal_separator: ',', min: 0",
            "name: odometer, type: integer, decimal_separator: ',', thousands_separator: .");
  }

  @Test
  void findsTheOddRowsAndDoesNotFitItselfToThem() {
    String usual =
        IntStream.range(0, 1000)
            .mapToObj(
                i ->
                    "%d,u%d@example.org,%s,%d\n"
                        .formatted(i, i, i % 2 == 0 ? "free" : "paid", i % 9))
            .collect(joining());
    String draft =
        draft(
            "id,email,plan,quantity\n"
                + usual
                + "1000,nobody,free,1\n1001,a@b.c,Paid,1\n1002,a@b.c,free,-1\n1003,a@b.c,free,many\n,a@b.c,free,1\n");

    assertThat(draft)
        .contains(
            "accepted_values: [free, paid]",
            "pii: true",
            "primary_key: [id]",
            "# 1 value is not readable as integer.");
    Project.Result result = new Project(folder).run(draft);
    assertThat(result.stage().counts().good()).isEqualTo(1000);
    assertThat(result.quarantined().lines(List.of("id")))
        .containsExactly("1000", "1001", "1002", "1003", "-");
    assertThat(new Project(folder).run(draft).stage().counts().good())
        .as("a second run")
        .isEqualTo(1000);
  }

  @Test
  void anUnclearDateTakesTheOrderOfTheFilesOtherDates() {
    assertThat(fields(draft("a,b\n01/02/2024,31/01/2024\n")))
        .contains("name: a, type: date, format: '%d/%m/%Y'");
  }

  @Test
  void whatWouldWrapInTheEditorIsBrokenIntoLines() {
    String draft =
        draft(
            "n,email,region,day\n"
                + "1,a@b.c,North and the Islands,01/02/2024\n2,d@e.f,South and the Coast,03/04/2024\n"
                    .repeat(10));

    assertThat(draft.lines()).allMatch(line -> line.length() <= Piece.WIDTH);
    assertThat(draft)
        .contains(
            """
            - {name: n, type: integer, required: true}
            - name: email
              type: string
              required: true
              pii: true
            - name: region
              type: string
              required: true
              accepted_values:
                - North and the Islands
                - South and the Coast
            # Left as text, since the values read either
            # way. Choose one:
            # - type: date
            #   format: '%d/%m/%Y'
            # - type: date
            #   format: '%m/%d/%Y'
            """
                .indent(8));
    assertThat(new Project(folder).run(draft).stage().counts().good()).isEqualTo(20);
  }

  @Test
  void eachSentenceOfARemarkStartsALine() {
    String rows =
        IntStream.range(0, 100)
            .mapToObj(i -> Math.max(i, 2) + "," + (i < 3 ? "N/A" : i) + "\n")
            .collect(joining());

    assertThat(draft("id,result\n" + rows).lines().map(String::strip))
        .containsSequence("# Left as text: only 97% fit.", "# \"N/A\" does not.")
        .containsSequence("# 2 values are repeated.", "# To keep one row of each, add:")
        .containsSequence("silver:", "source:");
  }

  @Test
  void namesAndValuesStayText() {
    String draft =
        draft("null,\"a: b\",%s #,it's\n" + "1,\"x\ny: z\",'a',{\n2,5,[b,}\n3,5,[b,}\n".repeat(10));

    Project.Result result = new Project(folder).run(draft);
    assertThat(result.good().columns()).containsExactly("null", "a: b", "%s #", "it's");
    assertThat(result.good().rows()).hasSize(30);
  }

  @Test
  void anEmptyFileIsNamedAsSuchAndAHeaderIsEnough() {
    assertThatThrownBy(() -> draft("")).hasMessageContaining("is empty");
    assertThat(new Project(folder).report(draft("only\n")).failure()).isNull();
  }

  @Test
  void aFileInAnotherEncodingIsMendedByAnOption() throws IOException {
    Path data =
        Files.writeString(folder.resolve("in.csv"), "city\nKöln\n", StandardCharsets.ISO_8859_1);
    Draft draft = new Draft(data, folder.resolve("in.yaml"), Map.of());

    Failure fault = catchThrowableOfType(Failure.class, () -> draft.fromAllRows(new Job()));

    assertThat(draft.mending(fault).orElseThrow().fromAllRows(new Job()))
        .contains("encoding: windows-1252");
    assertThat(draft.mending(Failure.resource(fault.getMessage(), Span.NONE))).isEmpty();
  }

  @Test
  void eachSuggestionDoesWhatItSays() {
    Random random = new Random(7);
    Project project = new Project(folder);
    List<String> usual = List.of("%d", "u%d@example.org", "AB-%03d", "gold", "%d");
    List<String> odd = List.of("", "-4", " gold", "x");
    project.write(
        "in.csv",
        "id,email,sku,tier,price\n"
            + IntStream.range(0, 900)
                .mapToObj(
                    i ->
                        usual.stream()
                            .map(
                                cell ->
                                    random.nextInt(300) == 0
                                        ? odd.get(random.nextInt(4))
                                        : cell.formatted(i)
                                            .replace("gold", i % 3 == 0 ? "gold" : "tin"))
                            .collect(joining(",", "", "\n")))
                .collect(joining()));
    String text = Project.completed("model: {fields: [{name: price, type: int}]}\n");
    try (Project.Editor editor = new Project.Editor(project);
        Evaluator evaluator = editor.preview.evaluator(new Job())) {
      Flow flow = editor.type(text).flow();
      List<Suggestion> rules =
          ColumnReview.columns(flow).stream()
              .flatMap(
                  name ->
                      ColumnReview.of(new Inspection(evaluator, flow, null), name)
                          .suggestions()
                          .stream())
              .filter(suggestion -> suggestion.effect().startsWith("quarantines"))
              .toList();
      assertThat(rules)
          .extracting(Suggestion::label)
          .contains(
              "Must be an e-mail address",
              "Must look like AA-999",
              "Only gold, tin",
              "Not below 0",
              "Require a value");
      for (Suggestion rule : rules) {
        Outcome after =
            editor
                .type(rule.edit().apply(new Edits(text, "default")).edit().applyTo(text))
                .outcome()
                .orElseThrow();
        assertThat(after.rules())
            .filteredOn(result -> !result.label().name().endsWith("_type"))
            .extracting(RuleResult::failed)
            .as(rule.label())
            .containsExactly(rule.rows());
      }
    }
  }

  /** Each field's keys, whether they stand on one line or on several. */
  private static List<String> fields(String draft) {
    return draft
        .replaceAll("\n {10}(?=\\w)", ", ")
        .lines()
        .filter(line -> line.matches(" *- \\{?name: .*"))
        .map(line -> line.replaceAll("^ *- \\{?|}$", ""))
        .toList();
  }

  private String draft(String csv) {
    Project project = new Project(folder);
    project.write("in.csv", csv);
    return new Draft(folder.resolve("in.csv"), project.contract(), Map.of()).fromAllRows(new Job());
  }
}
