package dev.assay.engine.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Project;
import dev.assay.engine.Project.Result;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every database but PostgreSQL is read by JDBC's own types, as H2 is here. */
class OtherDriverTest {
  private static final String URL = "jdbc:h2:mem:sales";
  private static final String CONTRACT =
      "source: {connection: '%s', table: t%s}\nmaterialization: {target_path: out.parquet}";

  @TempDir Path folder;

  @Test
  void valuesArriveExactly() throws SQLException {
    try (Connection database = DriverManager.getConnection(URL);
        Statement sql = database.createStatement()) {
      sql.execute(
          """
          CREATE TABLE t (a TINYINT, b BIGINT, c REAL, d DECIMAL(19,4), e BOOLEAN, f DATE, g TIME(3), h TIMESTAMP(3),
            i TIMESTAMP(7), j TIMESTAMP(3) WITH TIME ZONE, k VARBINARY, l CLOB);
          INSERT INTO t VALUES (-1, 9223372036854775807, 0.1, 922337203685477.5807, false, '1582-10-10', '00:00:00',
            '2024-03-31 02:30:00', '2024-03-31 02:30:00.1234567', '2024-01-01 00:30:00.001+01:00', X'00ff', '');
          INSERT INTO t (a) VALUES (NULL)""");
      Result result = new Project(folder).run(CONTRACT.formatted(URL, ""));

      assertThat(result.good().lines(result.good().columns()))
          .containsExactly(
              "-1|9223372036854775807|0.1|922337203685477.5807|false|1582-10-10|00:00:00|2024-03-31 02:30:00|2024-03-31T02:30:00.1234567|2023-12-31 23:30:00.001+00|\\x00\\xFF|",
              "-|-|-|-|-|-|-|-|-|-|-|-");
    }
  }

  @Test
  void aCursorWithSevenPlacesLoadsEachRowOnce() throws SQLException {
    String contract = CONTRACT.formatted(URL, ", load_mode: incremental, watermark_field: changed");
    try (Connection database = DriverManager.getConnection(URL);
        Statement sql = database.createStatement()) {
      sql.execute("CREATE TABLE t (id INT, changed TIMESTAMP(7))");
      for (int id = 1; id <= 3; id++) {
        sql.execute(
            "INSERT INTO t VALUES (%d, '2024-01-01 10:00:00.00000%02d')".formatted(id, 4 * id));
        Result result = new Project(folder).run(contract);

        assertThat(result.stage().counts().good()).as(result.diagnostics().toString()).isEqualTo(1);
        assertThat(result.good().lines(List.of("ID"))).hasSize(id);
      }
    }
  }

  @Test
  void aUrlThatNoDriverTakesNamesTheFolder() {
    Project project = new Project(folder, Map.of("ASSAY_DRIVERS", folder.toString()));

    assertThat(
            project
                .report(CONTRACT.formatted("jdbc:duckdb:", ""))
                .diagnostics()
                .getFirst()
                .message())
        .contains("No driver takes", folder.toString());
  }
}
