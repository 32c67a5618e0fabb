package dev.assay.engine.bench;

import dev.assay.engine.bind.Pipeline;
import dev.assay.engine.bind.Stamp;
import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.eval.Layout;
import dev.assay.engine.eval.Store;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.stored.Quarantine;
import dev.assay.engine.tally.Tally;
import dev.assay.engine.write.TableWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Times each kind of step and rule beside the SQL that an engineer would write for it, from a
 * Parquet file to Parquet files. Arguments: the number of rows, then optionally the kinds to time.
 */
public final class StepBenchmark {
  private static final String PLANS =
      "SELECT * FROM (VALUES ('free', 0, DATE '2020-01-01', NULL), ('basic', 9, DATE '2024-01-20', DATE '2030-01-01'), ('gold', 29, DATE '2020-01-01', NULL)) AS p(code, monthly, start_date, end_date)";

  /**
   * {@code sql} gives the good rows, or with {@code condition} all rows, of which those that fail
   * it are quarantined.
   */
  private record Kind(String name, String contract, String sql, String condition) {}

  private static final List<Kind> KINDS =
      List.of(
          step("rename: {from: plan, to: tier}", "SELECT * RENAME (plan AS tier) FROM source"),
          step("select: [id, email, amount]", "SELECT id, email, amount FROM source"),
          step("drop: [extra]", "SELECT * EXCLUDE extra FROM source"),
          step(
              "cast: {columns: {quantity: int}}",
              "SELECT * REPLACE (quantity::BIGINT AS quantity) FROM source"),
          step("trim: [email]", "SELECT * REPLACE (trim(email) AS email) FROM source"),
          step("lower: [email]", "SELECT * REPLACE (lower(email) AS email) FROM source"),
          step("upper: [email]", "SELECT * REPLACE (upper(email) AS email) FROM source"),
          step(
              "split: {field: tags, delimiter: ';'}",
              "SELECT * REPLACE (string_split(tags, ';') AS tags) FROM source"),
          step(
              "coalesce: {field: email, default: none}",
              "SELECT * REPLACE (coalesce(email, 'none') AS email) FROM source"),
          step(
              "map_values: {field: plan, mapping: {free: F, basic: B}}",
              "SELECT * REPLACE (CASE plan WHEN 'free' THEN 'F' WHEN 'basic' THEN 'B' ELSE plan END AS plan) FROM source"),
          step(
              "json_extract: {field: city, source: extra, path: $.city}",
              "SELECT *, extra ->> '$.city' AS city FROM source"),
          step("filter: amount > 0", "FROM source WHERE amount > 0"),
          step(
              "deduplicate: {on: [person], sort_by: [day]}",
              "FROM source QUALIFY row_number() OVER (PARTITION BY person ORDER BY day DESC, id DESC) = 1"),
          step(
              "deduplicate_by_latest: {key_columns: [person], timestamp_column: day}",
              "FROM source QUALIFY row_number() OVER (PARTITION BY person ORDER BY day DESC, id DESC) = 1"),
          step(
              "explode: scores",
              "SELECT * REPLACE (unnest(CASE WHEN len(scores) > 0 THEN scores ELSE [NULL] END) AS scores) FROM source"),
          step(
              "derive: {field: gross, sql: amount * 1.2}",
              "SELECT *, amount * 1.2 AS gross FROM source"),
          step(
              "bucket: {field: size, source: amount, bins: [{lt: 50, label: small}], default: large}",
              "SELECT *, CASE WHEN amount < 50 THEN 'small' ELSE 'large' END AS size FROM source"),
          step(
              "date_diff: {field: days, from_col: day, to_col: closed}",
              "SELECT *, date_diff('day', day, closed) AS days FROM source"),
          step(
              "date_range_explode: {output: open, start_col: day, end_col: closed}",
              "SELECT *, unnest(generate_series(day, closed, INTERVAL 1 DAY))::DATE AS open FROM source"),
          step(
              "lookup: {field: price, reference: plans, on: plan, key: code, value: monthly}",
              "SELECT source.*, monthly AS price FROM source LEFT JOIN plans ON plan = code ORDER BY id"),
          step(
              "join: {reference: plans, on: plan, key: code, fields: [monthly], type: inner}",
              "SELECT source.*, monthly FROM source JOIN plans ON plan = code ORDER BY id"),
          step(
              "rollup: {group_by: [plan, day], aggregations: {n: count(*), total: sum(amount)}}",
              "SELECT plan, day, count(*) AS n, sum(amount) AS total FROM source GROUP BY ALL"),
          step(
              "pivot: {id_vars: [day], pivot_col: plan, values: [free, basic], value_col: amount, agg: sum}",
              "PIVOT source ON plan IN ('free', 'basic') USING sum(amount) GROUP BY day"),
          step(
              "unpivot: {id_vars: [id], value_vars: [day, closed]}",
              "UNPIVOT (SELECT id, day, closed FROM source) ON day, closed INTO NAME key VALUE value"),
          step(
              "sql: SELECT id, upper(plan) AS plan FROM source WHERE amount > 0",
              "SELECT id, upper(plan) AS plan FROM source WHERE amount > 0"),
          new Kind(
              "extraction",
              "extraction: {provider: regex, text_column: tags, patterns: {n: 'a(\\d+)'}}",
              "SELECT *, regexp_extract(tags, 'a(\\d+)', 1) AS n FROM source",
              ""),
          rule("sql: amount >= 0", "amount >= 0"),
          rule("not_null: email", "email IS NOT NULL"),
          rule(
              "accepted_values: {field: plan, values: [free, basic, gold]}",
              "plan IN ('free', 'basic', 'gold')"),
          rule(
              "regex_match: {field: email, pattern: '^[^@]+@[^@]+$'}",
              "regexp_matches(email, '^[^@]+@[^@]+$')"),
          rule("range: {field: amount, min: 0, max: 980}", "amount BETWEEN 0 AND 980"),
          rule(
              "referential_integrity: {field: plan, reference: plans, key: code}",
              "plan IN (SELECT code FROM plans)"),
          rule(
              "lifecycle_window: {field: plan, event_ts: day, reference: plans, reference_key: code}",
              "EXISTS (FROM plans WHERE code = plan AND day BETWEEN start_date AND coalesce(end_date, '9999-12-31'))"),
          measure("unique: person", "count(person) - count(DISTINCT person)"),
          measure("null_ratio: {field: email, max: 0.5}", "avg((email IS NULL)::INT)"),
          measure("row_count_between: {min: 1}", "count(*)"));

  private final Path folder;

  private StepBenchmark(Path folder) {
    this.folder = folder;
  }

  public static void main(String[] args) throws IOException {
    long rows = Long.parseLong(args[0]);
    List<String> chosen = List.of(args).subList(1, args.length);
    StepBenchmark benchmark = new StepBenchmark(Files.createTempDirectory("assay-steps"));
    try {
      benchmark.sql(
          session ->
              Map.of("source", sourceOf(rows), "plans", PLANS)
                  .forEach((name, query) -> benchmark.copy(session, query, name)));
      System.out.printf("%-28s %9s %9s %6s%n", rows + " rows", "SQL, ms", "Assay, ms", "ratio");
      KINDS.stream()
          .filter(kind -> chosen.isEmpty() || chosen.contains(kind.name))
          .forEach(benchmark::time);
    } finally {
      Folders.discard(benchmark.folder);
    }
  }

  private static String sourceOf(long rows) {
    return """
      SELECT i AS id, (CASE WHEN hash(i) %% 100 < 3 THEN hash(i + 7) %% %1$d ELSE i END)::BIGINT AS person,
        CASE WHEN hash(i) %% 101 > 0 THEN ' User' || i || CASE WHEN hash(i) %% 53 > 0 THEN '@example.com' ELSE '' END END AS email,
        ['free', 'basic', 'gold', 'trial'][1 + (hash(i + 1) %% 100 // 33)::INT] AS plan, (hash(i + 2) %% 100000)::BIGINT / 100 - 10 AS amount,
        (hash(i + 3) %% 500)::VARCHAR AS quantity, DATE '2024-01-01' + (hash(i + 4) %% 700)::INT AS day,
        day + (hash(i + 5) %% 2)::INT AS closed, 'a' || i %% 7 || ';b' || i %% 3 AS tags, range(i %% 3) AS scores,
        '{"city": "c' || i %% 900 || '", "n": 1.50}' AS extra
      FROM range(%1$d) AS r(i)"""
        .formatted(rows);
  }

  private static Kind step(String yaml, String sql) {
    return new Kind(yaml.split(":", 2)[0], "transformations:\n  - " + yaml, sql, "");
  }

  private static Kind rule(String yaml, String condition) {
    return new Kind(
        yaml.split(":", 2)[0].replace("sql", "sql_rule"),
        "quality:\n  row_rules:\n    - " + yaml,
        "FROM source",
        condition);
  }

  private static Kind measure(String yaml, String aggregate) {
    return new Kind(
        yaml.split(":", 2)[0],
        "quality:\n  dataset_rules:\n    - " + yaml,
        "SELECT " + aggregate + " FROM source;FROM source",
        "");
  }

  /**
   * The best of up to nine turns each, as many as begin within three seconds, and a check that both
   * sides kept as many rows.
   */
  private void time(Kind kind) {
    long began = System.nanoTime();
    long hand = Long.MAX_VALUE;
    long assay = Long.MAX_VALUE;
    for (int turn = 0; turn < 9 && System.nanoTime() - began < 3e9; turn++) {
      long[] byHand = byHand(kind);
      long[] byAssay = byAssay(kind);
      if (byHand[1] != byAssay[1]) {
        throw new IllegalStateException(
            kind.name + " gives " + byAssay[1] + " rows, and its SQL " + byHand[1]);
      }
      hand = Math.min(hand, byHand[0]);
      assay = Math.min(assay, byAssay[0]);
    }
    System.out.printf(
        Locale.ROOT,
        "%-28s %9.0f %9.0f %6.2f%n",
        kind.name,
        hand / 1e6,
        assay / 1e6,
        (double) assay / (double) hand);
  }

  private long[] byHand(Kind kind) {
    long[] result = new long[2];
    sql(
        session -> {
          session.execute("RESET disabled_optimizers");
          long began = System.nanoTime();
          Stream.of("source", "plans")
              .forEach(
                  name ->
                      session.execute(
                          "CREATE VIEW "
                              + name
                              + " AS FROM "
                              + Sql.file(folder.resolve(name + ".parquet"))));
          List<String> statements = List.of(kind.sql.split(";(?=FROM)", -1));
          statements
              .subList(0, statements.size() - 1)
              .forEach(measure -> session.query(measure, row -> row.string(0)));
          result[1] =
              copy(
                  session,
                  statements.getLast()
                      + (kind.condition.isEmpty() ? "" : " WHERE " + kind.condition),
                  "good");
          if (!kind.condition.isEmpty()) {
            copy(
                session,
                "SELECT *, ['Rule failed'] AS errors FROM source WHERE ("
                    + kind.condition
                    + ") IS NOT TRUE",
                "bad");
          }
          result[0] = System.nanoTime() - began;
        });
    return result;
  }

  /** From the contract's text to both files, without the commit's locks, hashes and log. */
  private long[] byAssay(Kind kind) {
    String text =
        "source: {path: source.parquet}\n"
            + (kind.contract.contains("plans")
                ? "links: [{name: plans, path: plans.parquet}]\n"
                : "")
            + kind.contract;
    try (Store store = new Store();
        Evaluator evaluator = store.evaluator(new Job())) {
      long began = System.nanoTime();
      Plan plan = new Planner(Map.of()).plan(folder.resolve("contract.yaml"), text, Selection.ALL);
      Stamp stamp = Stamp.of("run", Instant.now(), Map.of());
      Flow flow =
          new Pipeline(plan, evaluator.reader(), evaluator.dialect(), stamp, _ -> false, Map.of())
              .flow(plan.stages().getFirst())
              .orElseThrow();
      Layout.forRun(flow, evaluator);
      boolean quarantines = Tally.of(flow, evaluator, stamp.now()).counts().quarantined() > 0;
      long good =
          TableWriter.write(
              evaluator, flow.output(), folder.resolve("good.parquet"), false, Span.NONE);
      if (quarantines) {
        TableWriter.write(
            evaluator,
            Quarantine.entries(flow, flow.splits()),
            folder.resolve("bad.parquet"),
            false,
            Span.NONE);
      }
      return new long[] {System.nanoTime() - began, good};
    }
  }

  private long copy(Session session, String query, String name) {
    return session.execute(
        "COPY (" + query + ") TO " + Sql.text(folder.resolve(name + ".parquet").toString()));
  }

  private void sql(Consumer<Session> work) {
    try (Database database = Database.open();
        Session session = database.session(new Job())) {
      work.accept(session);
    }
  }
}
