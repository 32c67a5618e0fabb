package dev.assay.engine.eval;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.engine.Bound;
import dev.assay.engine.core.Cancelled;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.stored.Quarantine;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.Tally;
import dev.assay.engine.write.TableWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways of evaluating that only large inputs take give what plain SQL gives. */
class ShortcutsTest {

  @TempDir Path folder;
  private final Store store = new Store();
  private final Evaluator evaluator = store.evaluator(new Job());
  private String source;

  @BeforeEach
  void write() {
    source = Sql.file(folder.resolve("in.parquet"));
    // The last value is in one late row alone.
    evaluator
        .session()
        .execute(
            """
            COPY (SELECT i::VARCHAR AS id, (i % 1000)::VARCHAR AS n, 'row ' || i AS note,
              CASE WHEN i % 11 > 0 THEN 'SKU-' || hash(i) % 40000 END AS sku,
              CASE WHEN i = 1099999 THEN 'late' ELSE ['free', 'Free', '', 'it''s', '7', 'é ', NULL][1 + i % 7] END AS tier
            FROM range(1100000) r(i)) TO\s"""
                + source);
  }

  @AfterEach
  void close() {
    evaluator.close();
    store.close();
  }

  @Test
  void aRuleOnAColumnOfFewValuesIsJudgedOnceForEach() {
    Flow first = flow("true");
    Layout.forEditing(first, evaluator);
    evaluator.code(first);

    for (String rule :
        List.of(
            "tier = 'free'",
            "tier IS NULL",
            "tier <> 'late'",
            "length(tier) IN (0, 2, 4)",
            "tier IS NULL OR tier <> 'none'",
            "regexp_matches(sku, '^SKU-[0-7]+$')",
            "sku IS NOT NULL")) {
      Rows failures = flow(rule).checks().getLast().failures();
      assertThat(evaluator.count(failures)).as(rule).isEqualTo(failing(rule));
    }
    assertThat(store.held(first.typed().space()).coded())
        .extracting(coded -> coded.values().rows())
        .containsExactlyInAnyOrder(8L, 40_001L);
  }

  @Test
  void codingThatAnEditCutsShortLeavesNoTableBehind() {
    Flow first = flow("true");
    Layout.forEditing(first, evaluator);
    Held held = store.held(first.typed().space());
    Logger log = Logger.getLogger("dev.assay.sql");
    Job job = new Job();
    log.setLevel(Level.FINER);
    log.setFilter(
        statement -> {
          if (statement.getMessage().contains("enum_range")) {
            job.cancel();
          }
          return false;
        });
    try (Evaluator idle = store.evaluator(job)) {
      assertThatThrownBy(() -> idle.code(first)).isInstanceOf(Cancelled.class);
    } finally {
      log.setFilter(null);
      log.setLevel(null);
    }

    assertThat(evaluator.session().number("SELECT count(*) FROM duckdb_tables()"))
        .isEqualTo(held.tables().size());
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 30, 990})
  void eachQuarantinedRowGetsItsOwnReasonsHoweverFewTheyAre(int bound) {
    Flow flow = flow("n >= " + bound + " AND id <> 1099998", "id % 97 <> 5");
    Layout.forRun(flow, evaluator);
    String entries = evaluator.select(Quarantine.entries(flow, flow.splits()));

    assertThat(
            evaluator
                .session()
                .query(
                    "SELECT count(*) || ' ' || count_if(len(_lakelogic_errors) <> (n < %d OR id = 1099998)::INT + (id %% 97 = 5)::INT) FROM (%s)"
                        .formatted(bound, entries),
                    row -> row.string(0)))
        .containsExactly(
            failing("n::INT >= " + bound + " AND id::INT <> 1099998 AND id::INT % 97 <> 5") + " 0");
  }

  @Test
  void aRuleThatDependsOnMoreIsJudgedRowByRow() {
    Flow first = flow("true");
    Layout.forEditing(first, evaluator);
    evaluator.code(first);

    assertThat(evaluator.count(flow("tier = 'free' OR n > 10").checks().getLast().failures()))
        .isEqualTo(failing("tier = 'free' OR n::INT > 10"));
    assertThat(evaluator.count(flow("random() < 0.93").checks().getLast().failures()))
        .isBetween(70_000L, 84_000L);
  }

  @Test
  void aRunThatWouldNotFitInMemoryKeepsOnlyVerdicts() {
    evaluator.session().execute("SET GLOBAL memory_limit = '40MB'");
    Flow flow = flow("tier <> 'Free' AND n > 10");

    Layout.forRun(flow, evaluator);
    evaluator.session().execute("SET GLOBAL memory_limit = '1GB'");
    Outcome outcome = Tally.of(flow, evaluator, Bound.STAMP.now());

    assertThat(store.held(flow.typed().space()).copies())
        .filteredOn(Held.Copy::isTable)
        .singleElement()
        .satisfies(table -> assertThat(table.terms()).doesNotContain(tier(flow)));
    assertThat(outcome.counts().quarantined()).isEqualTo(failing("tier <> 'Free' AND n::INT > 10"));
    assertThat(
            evaluator
                .session()
                .number("SELECT sum(id)::BIGINT FROM (" + evaluator.select(flow.output()) + ")"))
        .isEqualTo(
            evaluator
                .session()
                .number(
                    "SELECT sum(id::INT)::BIGINT FROM "
                        + source
                        + " WHERE tier <> 'Free' AND n::INT > 10"));
  }

  @Test
  void aRunStoresAColumnOfFewValuesAsAnEnumAndWritesItsText() throws IOException {
    Flow flow = flow("tier IS DISTINCT FROM 'Free' AND n > 10");
    Layout.forRun(flow, evaluator);
    Path file = folder.resolve("out.parquet");
    TableWriter.write(evaluator, flow.output(), file, false, Span.NONE);

    assertThat(store.held(flow.typed().space()).copies())
        .singleElement()
        .satisfies(table -> assertThat(table.spellings()).containsKey(tier(flow)));
    String digest = "SELECT sum(hash(id::INT, tier)) || any_value(typeof(tier)) FROM ";
    assertThat(evaluator.session().query(digest + Sql.file(file), row -> row.string(0)))
        .isEqualTo(
            evaluator
                .session()
                .query(
                    digest + source + " WHERE tier IS DISTINCT FROM 'Free' AND n::INT > 10",
                    row -> row.string(0)));
    // A value that only quarantined rows have must not linger in the file's dictionary.
    assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
        .contains("late")
        .doesNotContain("Free");
  }

  private static Term tier(Flow flow) {
    return flow.typed().find("tier").orElseThrow().term();
  }

  private long failing(String rule) {
    return evaluator
        .session()
        .number("SELECT count(*) FROM " + source + " WHERE (" + rule + ") IS NOT TRUE");
  }

  private Flow flow(String... rules) {
    String text =
        """
        source: {path: in.parquet}
        model: {fields: [{name: id, type: int}, {name: n, type: int}, {name: tier, type: string}]}
        transformations: [{deduplicate: [id]}]
        quality: {row_rules: [%s]}"""
            .formatted(
                IntStream.range(0, rules.length)
                    .mapToObj(i -> "{name: rule%d, sql: \"%s\"}".formatted(i, rules[i]))
                    .collect(joining(", ")));
    return Bound.flow(folder, text, evaluator);
  }
}
