package dev.assay.engine.inspect;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.edit.Edits;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.live.Preview;
import dev.assay.engine.live.Request;
import dev.assay.engine.live.Snapshot;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.tally.Counts;
import dev.assay.engine.tally.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectTest {
  private static final String RULES = "quality:\n  row_rules:\n    - name: rule\n      sql: ";

  @TempDir Path folder;
  private final BlockingQueue<Snapshot> snapshots = new LinkedBlockingQueue<>();
  private final Preview preview = new Preview(Map.of(), snapshots::add);
  private final Evaluator evaluator = preview.evaluator(new Job());
  private Outcome outcome;
  private String contract;

  @AfterEach
  void close() {
    evaluator.close();
    preview.close();
  }

  private void data(String csv) throws IOException {
    Files.writeString(folder.resolve("in.csv"), csv);
  }

  private Inspection inspect(String text, String saved) throws InterruptedException {
    contract = "source: in.csv\n" + text;
    long revision =
        preview.submit(
            new Request(
                folder.resolve("c.yaml"), contract, null, null, false, "source: in.csv\n" + saved));
    Snapshot snapshot;
    do {
      snapshot = snapshots.poll(30, TimeUnit.SECONDS);
      assertThat(snapshot.state())
          .as("%s", snapshot.diagnostics())
          .isNotEqualTo(Snapshot.State.FAILED);
    } while (snapshot.revision() != revision || snapshot.saved() == null);
    outcome = snapshot.outcome().orElseThrow();
    return new Inspection(evaluator, snapshot.flow(), snapshot.saved().flow());
  }

  private static List<Page.Entry> rows(Inspection in, View view) {
    Listing listing = Listings.list(in, view, null);
    return Pages.read(
            in,
            listing,
            0,
            1000,
            listing.columns().stream().map(Listing.Heading::name).toList(),
            new PageMemory())
        .rows();
  }

  private static List<Long> lines(Inspection in, View view) {
    return rows(in, view).stream().map(row -> row.origin().line()).toList();
  }

  @Test
  void everyRowIsListedOnceWithTheFateThatTheCountsGiveIt() throws Exception {
    Random random = new Random(7);
    data(
        "id,n\n"
            + Stream.generate(
                    () ->
                        random.nextInt(150)
                            + ","
                            + List.of("", "x", "1", "5", "9", "-3").get(random.nextInt(6))
                            + "\n")
                .limit(300)
                .collect(joining()));
    List<String> steps =
        new ArrayList<>(
            List.of(
                "deduplicate: [id]",
                "filter: id > 20",
                "trim: [n]",
                "derive: {field: twice, sql: n * 2}"));
    for (int round = 0; round < 5; round++) {
      Collections.shuffle(steps, random);
      String text =
          "model: {fields: [{name: n, type: int}]}\ntransformations:\n"
              + steps.stream().map("  - %s\n"::formatted).collect(joining())
              + RULES
              + "twice > "
              + random.nextInt(12);
      Inspection in = inspect(text, text);
      Counts counts = outcome.counts();
      List<Page.Entry> all = rows(in, View.ALL);
      assertThat(
              all.stream().collect(Collectors.groupingBy(Page.Entry::fate, Collectors.counting())))
          .isEqualTo(
              Map.of(
                  Fate.GOOD,
                  counts.good(),
                  Fate.QUARANTINED,
                  counts.quarantined(),
                  Fate.DEDUPLICATED,
                  counts.deduplicated(),
                  Fate.FILTERED,
                  counts.filtered()));
      assertThat(
              Point.of(in.flow()).stream()
                  .mapToLong(point -> Standing.of(in, point).removed())
                  .sum())
          .isEqualTo(300 - counts.good());
      assertThat(rows(in, View.ALL.of(new Subset.Failing("rule", Subset.Share.ONLY))))
          .hasSize((int) outcome.rule("rule").orElseThrow().only());
      for (Page.Entry row : all.subList(0, 8)) {
        assertThat(Stories.tell(in, row.id(), null).orElseThrow().fate()).isEqualTo(row.fate());
      }
    }
  }

  @Test
  void noRowIsGoodWhileARuleCannotBeEvaluated() throws Exception {
    data("a\n1\n");
    assertThat(rows(inspect(RULES + "b > 0", ""), View.ALL))
        .map(Page.Entry::fate)
        .containsExactly(Fate.UNKNOWN);
  }

  @Test
  void anEditIsRowsOfTheSourceEvenAcrossAReshapeAndANewField() throws Exception {
    data("id,tags\n1,a\n2,a;b\n3,c\n");
    String steps =
        "transformations:\n  - split: {field: tags, delimiter: ;}\n  - explode: {field: tags}\n";
    Inspection in =
        inspect(
            "model: {fields: [{name: id, type: int}]}\n" + steps + RULES + "tags <> 'b'",
            steps + RULES + "tags <> 'c'");
    assertThat(lines(in, View.ALL.of(Subset.Whole.NEWLY_QUARANTINED))).containsExactly(3L);
    assertThat(lines(in, View.ALL.of(Subset.Whole.RELEASED))).containsExactly(4L);
    assertThat(lines(in, View.ALL.of(Subset.Whole.GOOD))).containsExactly(2L, 3L, 4L);
  }

  @Test
  void aSearchPrefersWholeValuesAndFindsMalformedRecords() throws Exception {
    data("id,note\n104,a\n1040,O'Neil\n7,b\n104,too,many\n");
    Inspection in = inspect("model: {fields: [{name: id, type: int}]}", "");
    assertThat(lines(in, View.ALL.searching("104", false))).containsExactly(2L, 5L);
    assertThat(lines(in, View.ALL.searching("104", true))).containsExactly(2L, 3L, 5L);
    assertThat(lines(in, View.ALL.searching("o'n", false))).containsExactly(3L);
    assertThat(lines(in, View.ALL.searching("6.9", false))).isEmpty();
  }

  @Test
  void textSortsAsNumbersWhereItIsAndEmptyValuesComeLast() throws Exception {
    data("n,k\n10,a\n,b\n9,c\nx,d\n");
    Inspection in = inspect("", "");
    assertThat(lines(in, View.ALL.sorted(new View.Sort("n", false))))
        .containsExactly(4L, 2L, 5L, 3L);
    Listing listing = Listings.list(in, View.ALL.sorted(new View.Sort("n", true)), null);
    assertThat(listing.positionOf(listing.at(2))).hasValue(2);
    assertThat(Distribution.of(in, listing, "n").orElseThrow().empty()).isEqualTo(1);
  }

  @Test
  void aRuleIsTakenApartAtItsOwnAndsAndOrs() throws Exception {
    data("a,b\n5,x AND y\n");
    Inspection in =
        inspect(
            "model: {fields: [{name: a, type: int}]}\n"
                + RULES
                + "a BETWEEN 1 AND 9 AND (b = 'p OR q' OR 1 / (a - 5) > 0)",
            "");
    Clause clause =
        Stories.tell(in, new RowId(0, 0), null)
            .orElseThrow()
            .chapters()
            .getLast()
            .verdicts()
            .getFirst()
            .clause();
    assertThat(clause.parts().getFirst().filled()).isEqualTo("5 BETWEEN 1 AND 9");
    assertThat(clause.parts().getLast().parts())
        .map(part -> part.filled() + " " + part.truth())
        .containsExactly("'x AND y' = 'p OR q' FALSE", "1 / (5 - 5) > 0 ERROR");
  }

  @Test
  void adviceOffersBothOrdersOfAnAmbiguousDateAndKeepsCodesAsText() throws Exception {
    data("day,zip,price,tier\n01/02/2024,007,\"1,5\", free\n03/04/2024,120,\"2,25\",free\n");
    Inspection in =
        inspect(
            "model: {fields: [{name: day, type: date}]}\nquality:\n  row_rules:\n    - regex_match: {field: tier, pattern: ^free}\n",
            "");
    assertThat(Advice.forRule(in, "day_type", contract))
        .map(Advice.Remedy::label)
        .containsExactly("Read with format: '%d/%m/%Y'", "Read with format: '%m/%d/%Y'");
    assertThat(Advice.forRule(in, "tier_regex_match", contract))
        .map(remedy -> remedy.edit().apply(new Edits(contract, "default")).edit().applyTo(contract))
        .satisfiesExactly(
            text -> assertThat(text).contains("trim: {fields: [tier]}"),
            text -> assertThat(text).contains("pattern: '^free$'"));
    assertThat(Advice.fields(in, name -> !name.equals("tier")))
        .containsExactly(
            Map.of("name", "zip", "type", "string"),
            Map.of("name", "price", "type", "float", "decimal_separator", ","));
  }

  @Test
  void aWatchIsConfinedLikeTheContract() throws Exception {
    data("a\n1\n");
    Inspection in = inspect("", "");
    Point source = Point.of(in.flow()).getFirst();
    assertThat(Watch.summary(in, source, "a > 0")).isEqualTo("True in 1 of 1 rows");
    assertThatThrownBy(
            () ->
                Watch.summary(
                    in,
                    source,
                    "(SELECT count(*) FROM read_text(" + Sql.file(folder.resolve("in.csv")) + "))"))
        .isInstanceOf(Failure.class);
  }

  @Test
  void copiedTextStaysTextInASpreadsheet() throws Exception {
    data("a,b\n=1+1,-5\n\"x\ty\",\n");
    Inspection in = inspect("", "");
    List<String> columns = List.of("a", "b");
    assertThat(
            Pages.read(in, Listings.list(in, View.ALL, null), 0, 2, columns, new PageMemory())
                .tabSeparated(columns))
        .isEqualTo("'=1+1\t-5\n\"x\ty\"\t");
  }
}
