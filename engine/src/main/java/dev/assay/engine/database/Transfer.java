package dev.assay.engine.database;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.intake.Batch;
import dev.assay.engine.intake.Origin;
import dev.assay.engine.intake.Scan;
import dev.assay.engine.intake.Spool;
import dev.assay.engine.sql.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Streams one query into a scratch file, in a transaction that is never committed. DuckDB reads
 * such a file many times faster than its appender takes rows.
 */
final class Transfer implements AutoCloseable, Job.Call {
  // The first rows tell how many fit into one fetch.
  private static final int FIRST_FETCH = 50;
  private static final int MAX_FETCH = 20_000;
  private static final long FETCH_BYTES = 2_000_000;

  private final Connection connection;
  private final DatabaseFeed feed;
  private final Job job;
  private final boolean postgres;
  private final AtomicBoolean interrupted = new AtomicBoolean();
  private volatile @Nullable Statement running;

  Transfer(Connection connection, DatabaseFeed feed, Job job) {
    this.connection = connection;
    this.feed = feed;
    this.job = job;
    postgres = feed.server().url().startsWith(Server.POSTGRES);
  }

  Batch into(Path file, long records) throws SQLException, IOException {
    try (Spool spool = new Spool(file)) {
      begin();
      ResultSet rows = execute();
      List<Column> columns = new ArrayList<>();
      List<Cell> cells = cells(rows.getMetaData());
      for (Cell cell : cells) {
        columns.add(new Column(name(rows.getMetaData(), columns), cell.type()));
      }
      long count = copy(rows, cells.toArray(Cell[]::new), spool, records);
      return batch(columns, count, select(cells, count == 0 ? null : spool.finish()));
    }
  }

  @Override
  public void interrupt() {
    Statement statement = running;
    if (!interrupted.getAndSet(true)) {
      try {
        try {
          if (statement != null) {
            statement.cancel();
          }
        } finally {
          // A server that has gone quiet answers no cancellation either.
          connection.abort(Runnable::run);
        }
      } catch (SQLException _) {
        // It has just ended by itself.
      }
    }
  }

  @Override
  public double fraction() {
    return -1;
  }

  @Override
  public void close() {
    try (connection) {
      connection.rollback();
    } catch (SQLException _) {
      // The rows are read, or the reason why not is on its way.
    }
  }

  private void begin() throws SQLException {
    try {
      // Without a transaction, PostgreSQL's driver would fetch all rows at once.
      connection.setAutoCommit(false);
      connection.setReadOnly(true);
    } catch (SQLException e) {
      // Some warehouses know neither.
      if (postgres || connection.isClosed()) {
        throw e;
      }
    }
    if (postgres) {
      // The driver gives the session this machine's zone.
      statement(connection.createStatement()).execute("SET LOCAL TIME ZONE 'UTC'");
    }
  }

  private ResultSet execute() throws SQLException {
    Extract extract = feed.extract();
    Floor floor = feed.floor();
    job.begin("Asking " + feed.server().address());
    if (floor != null && extract.nestsIn(feed.server()) && !extract.hasQuestionMark()) {
      ResultSetMetaData columns = query(List.of("1 = 0")).getMetaData();
      List<Cell> cells = cells(columns);
      for (int at = 1; at <= cells.size(); at++) {
        Optional<Object> least = floor.parameter(Cell.comparedAs(columns, at, cells.get(at - 1)));
        if (columns.getColumnLabel(at).equalsIgnoreCase(floor.column()) && least.isPresent()) {
          String column = Extract.quoted(columns.getColumnLabel(at), connection.getMetaData());
          String sql =
              extract.select(
                  connection.getMetaData(), List.of(column + " >= ? OR " + column + " IS NULL"));
          PreparedStatement statement = statement(connection.prepareStatement(sql));
          statement.setObject(1, least.get());
          return statement.executeQuery();
        }
      }
    }
    return query(List.of());
  }

  private ResultSet query(List<String> conditions) throws SQLException {
    return statement(connection.createStatement())
        .executeQuery(feed.extract().select(connection.getMetaData(), conditions));
  }

  /** It is closed with the connection. */
  private <S extends Statement> S statement(S statement) throws SQLException {
    running = statement;
    statement.setFetchSize(FIRST_FETCH);
    return statement;
  }

  private List<Cell> cells(ResultSetMetaData columns) throws SQLException {
    List<Cell> cells = new ArrayList<>();
    for (int at = 1; at <= columns.getColumnCount(); at++) {
      cells.add(postgres ? Cell.ofPostgres(columns, at) : Cell.of(columns, at));
    }
    return cells;
  }

  private String name(ResultSetMetaData columns, List<Column> earlier) throws SQLException {
    String name = columns.getColumnLabel(earlier.size() + 1);
    if (name.isEmpty()
        || earlier.stream().anyMatch(column -> column.name().equalsIgnoreCase(name))) {
      throw Failure.contract(
          "Column %d (\"%s\") has no name of its own. Give it one with AS, in a query."
              .formatted(earlier.size() + 1, name),
          feed.span());
    }
    return name;
  }

  private long copy(ResultSet rows, Cell[] cells, Spool spool, long records)
      throws SQLException, IOException {
    long count = 0;
    long bytes = 0;
    int fetch = FIRST_FETCH;
    int fetched = 0;
    while (count < records && rows.next()) {
      spool.row(0);
      for (int column = 0; column < cells.length; column++) {
        byte[] text = cells[column].getter().get(rows, column + 1);
        if (text != null) {
          spool.text(column, text, 0, text.length);
          bytes += text.length;
        }
      }
      count++;
      if (++fetched == fetch) {
        fetch =
            Math.clamp(
                FETCH_BYTES * fetched / (bytes + (long) fetched * cells.length + 1), 1, MAX_FETCH);
        fetched = 0;
        bytes = 0;
        resize(rows, fetch);
        job.begin(String.format(Locale.ROOT, "Reading %s: %,d rows", feed.extract().name(), count));
      }
    }
    return count;
  }

  private static void resize(ResultSet rows, int fetch) throws SQLException {
    try {
      rows.setFetchSize(fetch);
    } catch (SQLFeatureNotSupportedException _) {
      // It is only a hint.
    }
  }

  /** {@code scan} is null where there are no rows. */
  private static String select(List<Cell> cells, @Nullable Scan scan) {
    StringBuilder select = new StringBuilder("SELECT ");
    for (int column = 0; column < cells.size(); column++) {
      Scan.Value text = scan == null ? null : scan.values().get(column);
      select
          .append(cells.get(column).cast(text == null ? "NULL::VARCHAR" : text.sql()))
          .append(" AS v")
          .append(column)
          .append(", ");
    }
    return select + "0::INTEGER AS file " + (scan == null ? "LIMIT 0" : "FROM " + scan.from());
  }

  private Batch batch(List<Column> columns, long count, String select) {
    Path name = Path.of(feed.extract().name().replaceAll("[^\\p{L}\\p{N}._ -]", ""));
    return new Batch(
        List.of(),
        List.copyOf(columns),
        count,
        select,
        Optional.empty(),
        false,
        row -> new Origin(name, row + 1, false),
        0,
        "SELECT NULL::VARCHAR AS file, NULL::BIGINT AS line, NULL::VARCHAR AS text, NULL::VARCHAR AS reason LIMIT 0",
        List.of(),
        List.of(),
        List.of());
  }
}
