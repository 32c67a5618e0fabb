package dev.assay.engine.duck;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.sql.SqlError;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** A private in-memory DuckDB that spills into a scratch folder, which goes when it is closed. */
public final class Database implements AutoCloseable {
  private static final List<String> SETTINGS =
      List.of(
          "GLOBAL TimeZone = 'UTC'",
          "GLOBAL Calendar = 'gregorian'",
          // Otherwise 1/0 is infinity, and passes a rule such as a / b > 0.
          "GLOBAL ieee_floating_point_ops = false",
          // The first pass lifts a repeated cast out of its TRY, where it fails the whole query.
          // The second makes a join of a long IN list, after which rows are stored in any order.
          // The third hands a TRY_CAST to the CSV reader, which raises. The fourth fails on a
          // QUALIFY over computed keys.
          "GLOBAL disabled_optimizers = 'common_subexpressions,in_clause,type_pushdown,top_n_window_elimination'",
          "GLOBAL enable_external_file_cache = false",
          "enable_progress_bar = true",
          "enable_progress_bar_print = false",
          "progress_bar_time = 0");

  /** For Java, and for what DuckDB does not count. Its own default leaves some room already. */
  private static final long UNCOUNTED_BYTES = 700_000_000;

  private final Scratch scratch;
  private final DuckDBConnection root;

  private Database(Scratch scratch, DuckDBConnection root) {
    this.scratch = scratch;
    this.root = root;
  }

  /** Loads DuckDB's native code and driver ahead of their first use. */
  public static void loadLibrary() {
    try {
      Class.forName("org.duckdb.DuckDBNative");
      Class.forName(DuckDBDriver.class.getName());
    } catch (ClassNotFoundException | LinkageError _) {
      // Opening a database fails in the same way, and says so.
    }
  }

  /**
   * Opens one that keeps the process within {@code ASSAY_MEMORY}, else within the machine's memory.
   */
  public static Database open() {
    try {
      Scratch scratch = new Scratch();
      Properties config = new Properties();
      config.setProperty("autoinstall_known_extensions", "false");
      config.setProperty("autoload_known_extensions", "false");
      config.setProperty("temp_directory", scratch.folder.resolve("spill").toString());
      Optional.ofNullable(System.getenv("ASSAY_MEMORY"))
          .ifPresent(limit -> config.setProperty("memory_limit", limit));
      var root = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", config);
      try (var statement = root.createStatement()) {
        for (String setting : SETTINGS) {
          statement.execute("SET " + setting);
        }
        statement.execute(
            "SET GLOBAL memory_limit = greatest(%1$s // 2, %1$s - %2$d) || 'B'"
                .formatted(
                    "parse_formatted_bytes(current_setting('memory_limit'))::BIGINT",
                    config.containsKey("memory_limit") ? UNCOUNTED_BYTES : UNCOUNTED_BYTES / 2));
      }
      return new Database(scratch, root);
    } catch (IOException e) {
      throw Failure.io("make a scratch folder", e, Span.NONE);
    } catch (SQLException e) {
      throw Failure.resource("Cannot start DuckDB: " + e.getMessage(), Span.NONE);
    }
  }

  /** A connection for one thread, whose queries end when the job is cancelled. */
  public Session session(Job job) {
    try {
      return new Session(root.duplicate(), job);
    } catch (SQLException e) {
      throw new SqlError(String.valueOf(e.getMessage()), e);
    }
  }

  /** A folder that only this database's work writes to. */
  public Path scratch() {
    return scratch.folder;
  }

  @Override
  public void close() {
    try {
      root.close();
    } catch (SQLException e) {
      throw new SqlError(String.valueOf(e.getMessage()), e);
    } finally {
      scratch.close();
    }
  }
}
