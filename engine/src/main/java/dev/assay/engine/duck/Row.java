package dev.assay.engine.duck;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.sql.SqlError;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The current row of a result. Columns count from 0. */
public final class Row {
  private interface Getter<T extends @Nullable Object> {
    T get() throws SQLException;
  }

  private final ResultSet result;

  Row(ResultSet result) {
    this.result = result;
  }

  /** Cast dates and times to text in SQL: the driver would shift them by the machine's zone. */
  public @Nullable String text(int column) {
    return this.<@Nullable String>read(() -> result.getString(column + 1));
  }

  /** The text of a column that is never null. */
  public String string(int column) {
    return requireNonNull(text(column));
  }

  /** Null reads as 0. */
  public long number(int column) {
    return read(() -> result.getLong(column + 1));
  }

  /** Null reads as false. */
  public boolean flag(int column) {
    return read(() -> result.getBoolean(column + 1));
  }

  public byte @Nullable [] bytes(int column) {
    return this.<byte @Nullable []>read(() -> result.getBytes(column + 1));
  }

  private <T extends @Nullable Object> T read(Getter<T> getter) {
    try {
      return getter.get();
    } catch (SQLException e) {
      throw new SqlError(String.valueOf(e.getMessage()), e);
    }
  }
}
