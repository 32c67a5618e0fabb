package dev.assay.engine.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import dev.assay.engine.Project;
import dev.assay.engine.core.Span;
import dev.assay.engine.net.Relay;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What can be shown with the real driver, and no server. */
class SqlServerTest {
  private static final Server SERVER =
      Server.sqlServer("127.0.0.1\\prod", "1444", "sales;x=1", Span.NONE).with("password", "a;b}");

  @Test
  void theDriverReadsEachSettingAsItWasWritten() throws SQLException {
    Properties given = new Properties();
    given.putAll(SERVER.properties());
    Map<String, String> read = new HashMap<>();
    for (var property : new SQLServerDriver().getPropertyInfo(SERVER.url(), given)) {
      read.put(property.name, property.value);
    }

    assertThat(read)
        .containsAllEntriesOf(
            Map.of(
                "serverName",
                "127.0.0.1",
                "instanceName",
                "prod",
                "portNumber",
                "1444",
                "databaseName",
                "sales;x=1",
                "encrypt",
                "True"));
    assertThat(SERVER.toString()).doesNotContain("a;b");
  }

  @Test
  void onlyWhatMayStandInASubqueryGetsTheMarkAroundIt() {
    assertThat(Extract.ofQuery("SELECT 'order by' AS a FROM t", Span.NONE).nestsIn(SERVER))
        .isTrue();
    assertThat(Extract.ofQuery("SELECT a FROM t ORDER BY a", Span.NONE).nestsIn(SERVER)).isFalse();
    assertThat(
            Extract.ofQuery("WITH u AS (SELECT a FROM t) SELECT a FROM u", Span.NONE)
                .nestsIn(SERVER))
        .isFalse();
    assertThat(Extract.ofTable("dbo.[Order.]] lines]", Span.NONE).table())
        .containsExactly("dbo", "[Order.]] lines]");
  }

  @Test
  void aQueryThatWouldWriteIsNotSent() {
    Extract.ofQuery("SELECT [update], updated_at FROM t WHERE kind = 'delete'", Span.NONE)
        .requireHarmless(SERVER, Span.NONE);

    assertThatThrownBy(
            () ->
                Extract.ofQuery("SELECT 1 DELETE FROM t", Span.NONE)
                    .requireHarmless(SERVER, Span.NONE))
        .hasMessageContaining("sends no DELETE");
  }

  @Test
  void aServerThatIsDownIsNamed(@TempDir Path folder) throws IOException {

    int port = Relay.freePort();
    String source =
        "source: {table: dbo.orders, connection: {type: sql_server, host: 127.0.0.1, port: %d, database: sales, options: {loginTimeout: 1}}}"
            .formatted(port);

    assertThat(
            new Project(folder)
                .report(Project.completed(source))
                .diagnostics()
                .getFirst()
                .message())
        .startsWith("Cannot connect to sqlserver://127.0.0.1:" + port + "/sales: ")
        .contains("refused");
  }
}
