package dev.assay.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exchanges tables with delta-rs, in the Python that ASSAY_TEST_DELTA_RS names. */
class DeltaRsTest {
  private static final String PYTHON = System.getenv("ASSAY_TEST_DELTA_RS");
  private static final String PRELUDE =
      """
      import os, sys, datetime as dt, decimal, pyarrow as pa, pyarrow.parquet as pq
      from deltalake import DeltaTable, QueryBuilder, WriterProperties, write_deltalake
      def ask(table, sql):
          return pa.table(QueryBuilder().register('t', DeltaTable(table)).execute(sql).read_all())
      def show(table, sql):
          for row in ask(table, sql).to_pylist(): print(*row.values())
      """;
  private static final String ALL_TYPES =
      """
      SELECT i AS id, i::TINYINT AS tiny, i::SMALLINT AS small, i::INTEGER AS whole, i / 3 AS wide, 0.1::FLOAT AS narrow,
        12345678901234567890.123456789::DECIMAL(38,9) AS exact, 1.25::DECIMAL(5,2) AS price, i = 1 AS flag,
        ['a/b=c %20+é', NULL, '__HIVE_DEFAULT_PARTITION__'][i + 1] AS "odd name", '\\x00\\xFF'::BLOB AS bytes,
        DATE '1969-12-31' + i::INTEGER AS day, TIMESTAMP '2025-03-30 02:30:00.123456' AS wall,
        TIMESTAMPTZ '2025-03-30 02:30:00.5+05' AS moment, [i, NULL] AS list,
        {'a "b", c': i, 'order': [{'d': 'x'}]} AS nest, MAP {'k': i} AS pairs
      FROM range(3) AS numbers(i)""";

  @TempDir Path root;
  private Site site;

  @BeforeEach
  void prepare() {
    if (PYTHON == null) {
      System.err.println("Skipped: a test with delta-rs, as ASSAY_TEST_DELTA_RS names no Python.");
    }
    assumeTrue(PYTHON != null);
    site = new Site(root);
  }

  @Test
  void everyTypeArrivesUnchangedBothWays() throws Exception {
    site.parquet("in.parquet", ALL_TYPES);
    site.contract(
            "source: {path: in.parquet}\nmaterialization: {format: delta, target_path: t, strategy: append}")
        .run();
    site.contract(
            "source: {path: in.parquet}\nmaterialization: {format: delta, target_path: p, strategy: append, partition_by: [odd name, day, wall, moment, flag, price, whole, wide]}")
        .run();
    assertThat(
            python(
                """
                given = pq.read_table('in.parquet')
                for name in 't', 'p':
                    for found in DeltaTable(name).to_pyarrow_table(), ask(name, 'select * from t'):
                        rows = sorted(found.to_pylist(), key=lambda row: row['id'])
                        print([(key, row[key]) for row, own in zip(rows, given.to_pylist(), strict=True) for key in own if own[key] != row[key]])
                show('t', 'select count(*) from t where id >= 2 and day = \\'1970-01-02\\'')
                write_deltalake('theirs', given, partition_by=['day', 'moment', 'flag'], writer_properties=WriterProperties(compression='ZSTD'))
                DeltaTable('theirs').create_checkpoint()
                open('theirs/_delta_log/00000000000000000000.json', 'w').write('{"commitInfo":{}}')
                """))
        .containsExactly("[]", "[]", "[]", "[]", "1");
    List<String> given = site.rows("in.parquet", "*");
    for (String table : List.of("t", "p", "theirs")) {
      assertThat(site.rows(table, "*")).as(table).isEqualTo(given);
    }
  }

  @Test
  void bothTakeTurnsAtOneTable() throws Exception {
    python(
        """
        def rows(ids, v, day): return pa.table({'id': pa.array(ids, pa.int32()), 'v': [v] * len(ids), 'day': [dt.date(2025, 1, day)] * len(ids)})
        write_deltalake('t', rows([1, 2, 3], 'a', 1), partition_by=['day'], configuration={'delta.checkpointInterval': '4'})
        write_deltalake('t', rows([4, 5], 'b', 2), mode='append')
        DeltaTable('t').delete('id = 2')
        """);
    site.loading("incremental", "format: delta, target_path: t, strategy: merge");
    site.write("in/1.csv", "id,v,day,note\n1,new,2025-01-03,x\n").run();
    site.write("in/2.csv", "id,v,day\n6,c,\n").run();
    assertThat(site.path("t/_delta_log/00000000000000000004.checkpoint.parquet")).exists();
    assertThat(
            python(
                """
                print(DeltaTable('t', version=2).to_pyarrow_table().num_rows, DeltaTable('t').schema().fields[0].type.type)
                for version in range(4): os.remove('t/_delta_log/%020d.json' % version)
                show('t', 'select id, v, day, note from t order by id')
                DeltaTable('t').update({'v': "'theirs'"}, predicate='id = 1')
                DeltaTable('t').vacuum(0, dry_run=False, enforce_retention_duration=False, full=True)
                """))
        .containsExactly(
            "4 integer",
            "1 new 2025-01-03 x",
            "3 a 2025-01-01 None",
            "4 b 2025-01-02 None",
            "5 b 2025-01-02 None",
            "6 c None None");
    assertThat(site.run().source()).isZero();
    assertThat(site.rows("t", "id, v")).containsExactly("1 theirs", "3 a", "4 b", "5 b", "6 c");
    assertThat(site.write("in/3.csv", "id,v,day\n9999999999,d,\n").refusal())
        .contains("id is INTEGER", "9999999999");
  }

  @Test
  void bothSeeTheSameRowsBehindADeletionVector() throws Exception {
    site.loading("incremental", "format: delta, target_path: t, strategy: merge");
    site.write("in/1.csv", "id,v,day\n1,a,\n2,b,\n3,c,\n").run();
    Vectors.delete(site.path("t"), 3, 1);
    assertThat(python("show('t', 'select id from t order by id')"))
        .containsExactly("1", "3")
        .isEqualTo(site.rows("t", "id"));
    site.write("in/2.csv", "id,v,day\n1,new,\n").run();
    assertThat(python("show('t', 'select id, v from t order by id')"))
        .containsExactly("1 new", "3 c");
  }

  @Test
  void anAppendNeverRepeatsRowsThatWereCompacted() throws Exception {
    site.contract(
        "source: {path: theirs, load_mode: incremental}\nmaterialization: {target_path: out, strategy: append}");
    python("for id in 1, 2: write_deltalake('theirs', pa.table({'id': [id]}), mode='append')");
    assertThat(site.run().source()).isEqualTo(2);
    python("write_deltalake('theirs', pa.table({'id': [3]}), mode='append')");
    assertThat(site.run().source()).isEqualTo(1);
    python("DeltaTable('theirs').optimize.compact()");
    assertThat(site.refusal()).contains("were rewritten since they were loaded");
    assertThat(site.rows("out", "id")).containsExactly("1", "2", "3");
  }

  @Test
  void aColumnThatAllowsNoNullGetsNone() throws Exception {
    python(
        "write_deltalake('t', pa.table({'id': [1], 'v': ['a']}, pa.schema([pa.field('id', pa.int64()), pa.field('v', pa.string(), False)])))");
    site.contract(
        "source: {path: in.csv}\nmaterialization: {format: delta, target_path: t, strategy: append}");
    assertThat(site.write("in.csv", "id,v\n2,\n").refusal()).contains("allows no null in v");
    site.write("in.csv", "id,v\n2,b\n").run();
    assertThat(python("show('t', 'select * from t order by id')")).containsExactly("1 a", "2 b");
  }

  private List<String> python(String script) throws Exception {
    // The interpreter can hang on the library's threads as it shuts down.
    Process process =
        new ProcessBuilder(PYTHON, "-c", PRELUDE + script + "\nsys.stdout.flush(); os._exit(0)")
            .directory(root.toFile())
            .redirectErrorStream(true)
            .start();
    List<String> lines = process.inputReader().lines().toList();
    assertThat(process.waitFor()).as(String.join("\n", lines)).isZero();
    return lines;
  }
}
