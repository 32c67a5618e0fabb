package dev.assay.engine.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.engine.Project;
import dev.assay.engine.Project.Editor;
import dev.assay.engine.Project.Result;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.live.Preview;
import dev.assay.engine.live.Request;
import dev.assay.engine.live.Snapshot;
import dev.assay.engine.net.Relay;
import dev.assay.engine.run.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresTest {
  private static final String BY_TIME = "table: t, load_mode: incremental, watermark_field: at";

  private static Postgres server;

  @TempDir Path folder;
  private Project project;

  @BeforeEach
  void emptyDatabase() throws IOException {
    if (Postgres.programs().isEmpty()) {
      System.err.println("Skipped a test of PostgresTest: PostgreSQL's initdb is not installed.");
    }
    assumeTrue(Postgres.programs().isPresent());
    server = server == null ? new Postgres(Postgres.programs().orElseThrow()) : server;
    server.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    project = new Project(folder, Map.of("DB_PASSWORD", Postgres.PASSWORD));
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void everyTypeArrivesExactlyWhateverTheMachinesZone() {
    String[][] cases = {
      {"(-9223372036854775807 - 1)::int8", "BIGINT", "-9223372036854775808"},
      {"7::int2", "SMALLINT", "7"},
      {"0.1::float4", "FLOAT", "0.1"},
      {"0.1::float8 + 0.2::float8", "DOUBLE", "0.30000000000000004"},
      {"'NaN'::float8", "DOUBLE", "nan"},
      {
        "1234567890123456789012345678.0123456789::numeric(38,10)",
        "DECIMAL(38,10)",
        "1234567890123456789012345678.0123456789"
      },
      {"1e40::numeric + 0.50", "VARCHAR", "10000000000000000000000000000000000000000.50"},
      {"0.0000001::numeric", "VARCHAR", "0.0000001"},
      {"true", "BOOLEAN", "true"},
      {"'1582-10-10'::date", "DATE", "1582-10-10"},
      {"'0044-03-15 BC'::date", "DATE", "0044-03-15 (BC)"},
      {"'2024-03-31 02:30:00.000001'::timestamp", "TIMESTAMP", "2024-03-31 02:30:00.000001"},
      {"'infinity'::timestamp", "TIMESTAMP", "infinity"},
      {"'1890-01-01 12:00+02'::timestamptz", "TIMESTAMP WITH TIME ZONE", "1890-01-01 10:00:00+00"},
      {"'23:59:59.999999'::time", "TIME", "23:59:59.999999"},
      {"'\\x00ff'::bytea", "BLOB", "\\x00\\xFF"},
      {"''::text", "VARCHAR", ""},
      {"NULL::text", "VARCHAR", "-"},
      {
        "E' a,\"b\"\\r\\n\\x01\\x02\\\\N ' || chr(128512)",
        "VARCHAR",
        " a,\"b\"\r\n\1\2\\N \uD83D\uDE00"
      },
      {"'{\"a\": 1.10}'::json", "VARCHAR", "{\"a\": 1.10}"},
      {"ARRAY[1, NULL]", "VARCHAR", "{1,NULL}"},
      {"'1 mon 2 days'::interval", "VARCHAR", "1 mon 2 days"},
    };
    List<String> columns = new ArrayList<>();
    for (String[] each : cases) {
      columns.add(each[0] + " AS c" + columns.size());
    }
    server.sql("CREATE TABLE t AS SELECT " + String.join(", ", columns));
    TimeZone zone = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
    try (Editor editor = new Editor(project)) {
      assertThat(run("table: t").good().rows().getFirst())
          .isEqualTo(Stream.of(cases).map(each -> each[2]).toList());
      assertThat(editor.type(contract("table: t")).flow().source().columns())
          .map(slot -> slot.term().type())
          .isEqualTo(Stream.of(cases).map(each -> each[1]).toList());
    } finally {
      TimeZone.setDefault(zone);
    }
  }

  @Test
  void readsAQueryAFilterALinkAndQuotedNames() {
    server.sql(
        """
        CREATE TABLE "Order; lines" AS SELECT n AS "Line ""no"" ?", n % 2 AS kind FROM generate_series(1, 4) n;
        CREATE TABLE kinds AS SELECT 1 AS kind, 'odd' AS label""");
    String text =
        contract("table: 'PUBLIC.\"Order; lines\"', filter: kind = 1 -- odd")
            + "links: [{name: kinds, connection: %s, query: 'SELECT * FROM kinds;'}]\n"
                .formatted(Postgres.connection(server.port()))
            + "transformations: [{lookup: {field: label, reference: kinds, on: kind, key: kind, value: label}}]";

    assertThat(project.run(text).good().lines(List.of("Line \"no\" ?", "label")))
        .containsExactly("1|odd", "3|odd");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int8|%d",
        "numeric(9,2)|%d / 100.0",
        "date|DATE '2024-01-01' + %d",
        "timestamp|TIMESTAMP '2024-01-01' + %d * interval '1 microsecond'",
        "timestamptz|TIMESTAMPTZ '2024-03-31 00:00+00' + %d * interval '1 hour'"
      })
  void eachRowLoadsOnceAndTheMarkIsABoundParameter(String type, String value) throws IOException {
    server.sql("CREATE TABLE t (id serial, at " + type + ")");
    Random random = new Random(5);
    int logged = server.log().length();
    int at = 5;
    for (int round = 0; round < 4; round++) {
      // Each round has a row at the mark, and one without a cursor.
      server.sql(
          "INSERT INTO t (at) VALUES (%s), (NULL), (%s)"
              .formatted(value.formatted(at), value.formatted(at += random.nextInt(9))));
      Result result = run(BY_TIME);

      assertThat(result.diagnostics()).isEmpty();
      assertThat(result.stage().counts().source()).isEqualTo(3);
      assertThat(result.good().lines(List.of("id")))
          .containsExactlyInAnyOrder(server.sql("SELECT id FROM t").split("\n"));
    }
    assertThat(run(BY_TIME).stage().counts().source()).isZero();
    assertThat(server.log().substring(logged))
        .contains("WHERE (\"at\" >= $1 OR \"at\" IS NULL", "$1 = '");
  }

  @Test
  void anInfiniteCursorDoesNotEndAllLoading() {
    server.sql("CREATE TABLE t AS SELECT 1 AS id, 'infinity'::timestamp AS at");
    run(BY_TIME);
    server.sql("INSERT INTO t VALUES (2, '2024-01-01')");

    assertThat(run(BY_TIME).good().lines(List.of("id"))).contains("2");
  }

  @Test
  void aNodeReadsStatefullyOrInARollingWindow() throws IOException {
    server.sql(
        "CREATE TABLE t AS SELECT n AS id, now() - n * interval '1 day' AS at FROM generate_series(1, 9, 2) n");
    String file =
        """
        connections: {db: %s, here: {base_path: .}}
        nodes:
          - name: raw
            read: {connection: db, format: jdbc, table: public.t, incremental: {column: at, %s}}
            write: {connection: here, path: %s.parquet, mode: %s}
        """;
    String stateful =
        file.formatted(Postgres.connection(server.port()), "mode: stateful", "all", "append");
    project.run(stateful);
    server.sql("INSERT INTO t VALUES (0, now())");

    assertThat(project.run(stateful).good().rows()).hasSize(6);
    int logged = server.log().length();
    assertThat(
            project
                .run(
                    file.formatted(
                        Postgres.connection(server.port()), "lookback: 4", "recent", "overwrite"))
                .good()
                .lines(List.of("id")))
        .containsExactlyInAnyOrder("0", "1", "3");
    assertThat(server.log().substring(logged)).contains("\"at\" >= $1");
  }

  @Test
  void aFaultIsNamedAndLeavesTargetAndMarkAsTheyWere() throws IOException {
    server.sql("CREATE TABLE t AS SELECT 0 AS id, 0 AS at");
    run(BY_TIME);
    byte[] stored = Files.readAllBytes(folder.resolve("out.parquet"));
    server.sql("INSERT INTO t SELECT n, n FROM generate_series(1, 50000) n");
    List<Report> faults = new ArrayList<>();
    faults.add(new Project(folder, Map.of("DB_PASSWORD", "wrong guess")).report(contract(BY_TIME)));
    faults.add(project.report(contract(BY_TIME, Relay.freePort())));
    try (Relay relay = new Relay(server.port())) {
      relay.bytesUntilCut = 300_000;
      faults.add(project.report(contract(BY_TIME, relay.port())));
    }

    assertThat(faults).map(Report::failure).containsOnly(Failure.Kind.RESOURCE);
    assertThat(said(faults.get(0).diagnostics()))
        .contains("Cannot connect to postgresql://127.0.0.1", "password authentication failed");
    assertThat(said(faults.get(1).diagnostics())).contains("Cannot connect to", "refused");
    assertThat(said(faults.get(2).diagnostics()))
        .contains("Cannot read", "the connection was lost");
    assertThat(folder.resolve("out.parquet")).hasBinaryContent(stored);
    assertThat(run(BY_TIME).stage().counts().good()).isEqualTo(50_000);
  }

  @Test
  void aPasswordIsInNoMessageAndNoFile() throws IOException {
    server.sql("CREATE TABLE t AS SELECT 1 AS id");
    String url = "postgresql://reader:open%20sesame&1@127.0.0.1:" + server.port() + "/postgres";
    String text =
        Project.completed(
            "lineage: {enabled: true}\nsource: {connection: '" + url + "', table: t}");
    List<Diagnostic> all = new ArrayList<>();
    Result good = project.run(text);
    all.addAll(good.diagnostics());
    all.addAll(project.report(text.replace("table: t", "table: absent")).diagnostics());
    all.addAll(
        project
            .report(
                contract("table: t")
                    .replace("'${DB_PASSWORD}'", "'" + Postgres.PASSWORD + "', hots: x"))
            .diagnostics());
    all.addAll(
        project
            .report(contract("table: t").replace("'${DB_PASSWORD}'", "'sesame street'"))
            .diagnostics());

    assertThat(good.good().rows()).hasSize(1);
    assertThat(good.good().rows() + said(all)).doesNotContain("sesame").contains("absent");
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, ISO_8859_1).contains("sesame"))
            .as(file.toString())
            .isFalse();
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "table: absent|\"absent\" does not exist",
        "query: 'SELECT id, id FROM t'|has no name of its own",
        "query: 'DELETE FROM t'|one SELECT",
        "query: 'SELECT 1; DELETE FROM t'|several statements",
        "query: 'WITH gone AS (DELETE FROM t RETURNING *) SELECT * FROM gone'|read-only",
        "table: t, load_mode: incremental|watermark_field"
      })
  void aWrongSourceIsTheContractsFaultAndChangesNothing(String source, String message) {
    server.sql("CREATE TABLE t AS SELECT 1 AS id");
    Report report = project.report(contract(source));

    assertThat(report.failure()).isEqualTo(Failure.Kind.CONTRACT);
    assertThat(said(report.diagnostics())).contains(message);
    assertThat(server.sql("SELECT count(*) FROM t")).isEqualTo("1");
  }

  @Test
  void aPreviewAsksOnceUntilItIsToldToAskAgain() throws IOException {
    server.sql("CREATE TABLE t AS SELECT n AS id FROM generate_series(1, 3000) n");
    try (Relay relay = new Relay(server.port());
        Editor editor = new Editor(project)) {
      String text = contract("query: SELECT * FROM t", relay.port());
      editor.submit(text);
      assertThat(rows(editor.await(snapshot -> snapshot.state() == Snapshot.State.SAMPLE)))
          .isEqualTo(1000);
      assertThat(rows(editor.await(Snapshot::isFinal))).isEqualTo(3000);
      server.sql("DELETE FROM t WHERE id > 2000");
      relay.connections.set(0);

      assertThat(rows(editor.type(text + "model: {fields: [{name: id, type: int, max: 5}]}")))
          .isEqualTo(3000);
      assertThat(relay.connections).hasValue(0);
      assertThat(rows(editor.type(text.replace("FROM t", "FROM t LIMIT 7")))).isEqualTo(7);
      editor.preview.expire();
      assertThat(rows(editor.type(text))).isEqualTo(2000);
    }
  }

  @Test
  void aPreviewTriesAWrongPasswordOnlyOnce() throws IOException {
    try (Relay relay = new Relay(server.port());
        Editor editor = new Editor(new Project(folder, Map.of("DB_PASSWORD", "wrong guess")))) {
      editor.type(contract("table: t", relay.port()));

      assertThat(said(editor.type(contract("table: t", relay.port()) + "# more").diagnostics()))
          .contains("password authentication failed");
      assertThat(relay.connections).hasValue(1);
    }
  }

  @Test
  void aPreviewConnectsToNothingWithoutConsent() throws Exception {
    BlockingQueue<Snapshot> snapshots = new LinkedBlockingQueue<>();
    try (Relay relay = new Relay(server.port());
        Preview preview = new Preview(project.variables(), _ -> false, snapshots::add)) {
      preview.submit(
          new Request(
              project.contract(), contract("table: t", relay.port()), null, null, true, null));
      Snapshot last = snapshots.take();
      while (!last.isFinal()) {
        last = snapshots.take();
      }

      assertThat(said(last.diagnostics()))
          .contains("as reader, using DB_PASSWORD from the environment until you agree");
      assertThat(relay.connections).hasValue(0);
    }
  }

  private static long rows(Snapshot snapshot) {
    return snapshot.outcome().orElseThrow().counts().source();
  }

  private static String said(List<Diagnostic> diagnostics) {
    return diagnostics.stream().map(Diagnostic::message).collect(joining("\n"));
  }

  private Result run(String source) {
    Report report = project.report(contract(source));
    assertThat(report.failure()).as(said(report.diagnostics())).isNull();
    return project.resultOf(report);
  }

  private static String contract(String source) {
    return contract(source, server.port());
  }

  private static String contract(String source, int port) {
    return "source: {connection: %s, %s}\nmaterialization: {target_path: out.parquet}\n"
        .formatted(Postgres.connection(port), source);
  }
}
