package dev.assay.engine.intake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.sql.Sql;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParquetTest extends Reads {
  private void parquet(String name, String query) {
    Path file = write(name, "");
    session.execute("COPY (" + query + ") TO " + Sql.text(file.toString()) + " (FORMAT parquet)");
  }

  @Test
  void columnsKeepTheirTypes() {
    parquet("n=5/d[1].parquet", "SELECT 1.50 AS Price, DATE '2024-02-29' AS day, [1] AS list");
    parquet("n=5/d1.parquet", "SELECT 0 AS other");
    declared = List.of("price");
    Batch batch = read("n=5/d[1].parquet");
    assertThat(table(batch)).containsExactly("price|day|list", "1.50|2024-02-29|[1]");
    assertThat(types(batch)).containsExactly("DECIMAL(3,2)", "DATE", "INTEGER[]");
  }

  @Test
  void onlyParquetAloneIsReadByColumn() {
    parquet("read_csv(a).parquet", "SELECT {n: 1} AS site, '{\"k\": 1}' AS body");
    flatten = List.of("site");
    assertThat(read(".").isColumnar()).isTrue();
    flatten = List.of("body");
    assertThat(read(".").isColumnar()).isFalse();
    flatten = null;
    write("b.csv", "n\n1\n");
    assertThat(read(".").isColumnar()).isFalse();
  }

  @Test
  void differingTypesMeetWithoutLossAndAlternatingSchemasKeepTheirOrder() {
    parquet("a.parquet", "SELECT i::INTEGER AS n, 9007199254740993 AS big FROM range(2) t(i)");
    parquet("b.parquet", "SELECT 0.5::DOUBLE AS BIG, 1.6::DOUBLE AS n, 'x' AS extra");
    parquet("c.parquet", "SELECT 3 AS n, 4::BIGINT AS big");
    Batch batch = read(".");
    assertThat(table(batch))
        .containsExactly(
            "n|big|extra",
            "0.0|9007199254740993|null",
            "1.0|9007199254740993|null",
            "1.6|0.5|x",
            "3.0|4|null");
    assertThat(fileIndexes(batch)).containsExactly(0L, 0L, 1L, 2L);
    assertThat(lines(batch)).containsExactly(1L, 2L, 1L, 1L);
    assertThat(rows(head(".", 3))).hasSize(3);
  }

  @Test
  void columnsNamedLikeDuckDbsOwnAreOrdinary() {
    parquet("a.parquet", "SELECT 9 AS file_index, 8 AS file_row_number, 7 AS file");
    parquet("b.parquet", "SELECT 1 AS x");
    parquet("c.parquet", "SELECT 6 AS file_index, 5 AS file_row_number, 4 AS file");
    Batch batch = read(".");
    assertThat(table(batch)).endsWith("9|8|7|null", "null|null|null|1", "6|5|4|null");
    assertThat(fileIndexes(batch)).containsExactly(0L, 1L, 2L);
  }

  @Test
  void partitionsComeFromThePathOnlyWhereTheFileLacksThem() {
    parquet("t/code=007/town=St%20Ives+/p.parquet", "SELECT 1 AS n");
    parquet("t/code=8/town=__HIVE_DEFAULT_PARTITION__/p.parquet", "SELECT 2 AS n");
    parquet("t/code=9/town=x/p.parquet", "SELECT 3 AS n, 'stored' AS town");
    write("t/_SUCCESS", "");
    assertThat(table(read("t")))
        .containsExactly("n|code|town", "1|007|St Ives+", "2|8|null", "3|9|stored");
  }

  @Test
  void aDamagedFileIsNamed() {
    parquet("a.parquet", "SELECT 1 AS n");
    write("b.parquet", "not at all what the name says");
    assertThat(refusal(".").diagnostic().file()).isEqualTo(folder.resolve("b.parquet"));
  }

  @Test
  void aGlobDoesNotReachIntoADeltaTable() {
    parquet("t/day=1/a.parquet", "SELECT 1 AS n");
    write("t/_delta_log/0.json", "{}");

    assertThat(refusal("t/*/*.parquet")).hasMessageContaining("Delta");
  }

  @Test
  void structsAndStoredJsonFlatten() {
    parquet(
        "a.parquet",
        """
   SELECT i AS id, {size: 1.5, home: {town: 'Ayr'}} AS site,
     CASE i WHEN 1 THEN '{broken' WHEN 2 THEN NULL ELSE '{"n": ' || i || '.10, "o": {"k": [1]}}' END AS body
   FROM range(300000) t(i)""");
    flatten = List.of();
    Batch batch = read("a.parquet");
    assertThat(table(batch))
        .startsWith(
            "id|site_size|site_home_town|body_n|body_o_k|body",
            "0|1.5|Ayr|0.10|[1]|null",
            "1|1.5|Ayr|null|null|{broken",
            "2|1.5|Ayr|null|null|null");
    assertThat(session.number("SELECT count(*) FROM landed WHERE v0 = rowid AND v3 = v0 || '.10'"))
        .isEqualTo(299_998);
    assertThat(types(batch).get(1)).isEqualTo("DECIMAL(2,1)");
    flatten = List.of("site");
    assertThat(table(head("a.parquet", 1)).getFirst())
        .isEqualTo("id|site_size|site_home_town|body");
  }
}
