package dev.assay.engine.duck;

import dev.assay.engine.core.Cancelled;
import dev.assay.engine.core.Job;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.SqlError;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.duckdb.DuckDBPreparedStatement;

/**
 * One connection, for one thread at a time. A call throws {@link SqlError} when its statement
 * fails, and {@link Cancelled} when the job is cancelled.
 */
public final class Session implements AutoCloseable {
  private interface Use<T> {
    T apply(PreparedStatement statement) throws SQLException;
  }

  private static final System.Logger LOG = System.getLogger("dev.assay.sql");

  private final Connection connection;
  private final Job job;

  Session(Connection connection, Job job) {
    this.connection = connection;
    this.job = job;
  }

  public Job job() {
    return job;
  }

  /** Runs a statement, and gives the number of rows that it wrote, where it tells. */
  public long execute(String sql, Object... parameters) {
    return run(
        sql, parameters, statement -> statement.execute() ? -1L : statement.getLargeUpdateCount());
  }

  public <T> List<T> query(String sql, Function<Row, T> reader, Object... parameters) {
    return run(
        sql,
        parameters,
        statement -> {
          try (ResultSet result = statement.executeQuery()) {
            List<T> values = new ArrayList<>();
            Row row = new Row(result);
            while (result.next()) {
              values.add(reader.apply(row));
            }
            return values;
          }
        });
  }

  /** The one number that a query gives. */
  public long number(String sql) {
    return query(sql, row -> row.number(0)).getFirst();
  }

  /** The columns that a query would give. It reads no rows. */
  public List<Column> describe(String query) {
    return query("DESCRIBE " + query, row -> new Column(row.string(0), row.string(1)));
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw translated(e);
    }
  }

  private <T> T run(String sql, Object[] parameters, Use<T> use) {
    job.check();
    long began = System.nanoTime();
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      return job.during(
          new Running((DuckDBPreparedStatement) statement),
          () -> {
            try {
              return use.apply(statement);
            } catch (SQLException e) {
              throw translated(e);
            }
          });
    } catch (SQLException e) {
      throw translated(e);
    } finally {
      LOG.log(
          System.Logger.Level.TRACE, () -> (System.nanoTime() - began) / 1_000_000 + " ms: " + sql);
    }
  }

  private RuntimeException translated(SQLException e) {
    return job.isCancelled() ? new Cancelled() : new SqlError(String.valueOf(e.getMessage()), e);
  }

  private record Running(DuckDBPreparedStatement statement) implements Job.Call {
    @Override
    public void interrupt() {
      try {
        statement.cancel();
      } catch (SQLException _) {
        // It has just ended by itself.
      }
    }

    @Override
    public double fraction() {
      try {
        var progress = statement.getQueryProgress();
        return progress == null ? -1 : progress.getPercentage() / 100;
      } catch (SQLException _) {
        return -1;
      }
    }
  }
}
