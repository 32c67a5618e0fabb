package dev.assay.engine.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.engine.sql.Sql;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a column gets from a driver to DuckDB: as a text that loses nothing, and the type that it is
 * cast to. What no type would hold exactly stays text.
 */
record Cell(String type, Getter getter) {
  static final String TIMESTAMP = "TIMESTAMP";
  static final String INSTANT = "TIMESTAMP WITH TIME ZONE";
  static final String DATE = "DATE";

  private static final int MAX_DIGITS = 38;
  private static final int MICROSECONDS = 6;
  private static final int DATETIMEOFFSET = -155;
  private static final int GEOMETRY = -157;
  private static final int GEOGRAPHY = -158;
  private static final int ORACLE_TIMESTAMP_WITH_ZONE = -101;
  private static final Cell TEXT =
      new Cell(Sql.TEXT, (row, at) -> text(row.getString(at), text -> text));
  private static final Cell BYTES =
      new Cell("BLOB", (row, at) -> text(row.getBytes(at), HexFormat.of()::formatHex));

  /** Gives a value of the current row, as text in UTF-8. */
  interface Getter {
    byte @Nullable [] get(ResultSet row, int column) throws SQLException;
  }

  /** The column's value, from the text that was spooled. */
  String cast(String text) {
    return type.equals(Sql.TEXT)
        ? text
        : type.equals(BYTES.type) ? "unhex(" + text + ")" : "CAST(" + text + " AS " + type + ")";
  }

  /** PostgreSQL sends texts that DuckDB reads as they are, which spares making objects of them. */
  static Cell ofPostgres(ResultSetMetaData columns, int at) throws SQLException {
    return switch (columns.getColumnTypeName(at)) {
      case "int2", "smallserial" -> printed("SMALLINT");
      case "int4", "serial" -> printed("INTEGER");
      case "int8", "bigserial", "oid" -> printed(Sql.BIGINT);
      case "float4" -> printed("FLOAT");
      case "float8" -> printed("DOUBLE");
      case "bool" -> printed(Sql.BOOLEAN);
      case "numeric" ->
          decimal(columns.getPrecision(at), columns.getScale(at))
              .map(type -> new Cell(type, Cell::finite))
              .orElse(printed(Sql.TEXT));
      case "date" -> new Cell(DATE, Cell::withEra);
      case "timestamp" -> new Cell(TIMESTAMP, Cell::withEra);
      case "timestamptz" -> new Cell(INSTANT, Cell::withEra);
      case "time" -> printed("TIME");
      case "bytea" -> BYTES;
      default -> printed(Sql.TEXT);
    };
  }

  /** By JDBC's own types. Times come as java.time values, which no zone of this machine shifts. */
  static Cell of(ResultSetMetaData columns, int at) throws SQLException {
    int type = columns.getColumnType(at);
    return switch (type) {
      case Types.TINYINT -> whole("SMALLINT");
      case Types.SMALLINT -> whole(columns.isSigned(at) ? "SMALLINT" : "INTEGER");
      case Types.INTEGER -> whole(columns.isSigned(at) ? "INTEGER" : Sql.BIGINT);
      case Types.BIGINT -> whole(columns.isSigned(at) ? Sql.BIGINT : "DECIMAL(20,0)");
      case Types.REAL -> new Cell("FLOAT", (row, i) -> unlessNull(row.getFloat(i), row));
      case Types.FLOAT, Types.DOUBLE ->
          new Cell("DOUBLE", (row, i) -> unlessNull(row.getDouble(i), row));
      case Types.BIT, Types.BOOLEAN ->
          type == Types.BIT && columns.getPrecision(at) > 1
              ? TEXT
              : new Cell(Sql.BOOLEAN, (row, i) -> unlessNull(row.getBoolean(i), row));
      case Types.DECIMAL, Types.NUMERIC ->
          whole(decimal(columns.getPrecision(at), columns.getScale(at)).orElse(Sql.TEXT));
      case Types.DATE -> time(DATE, 0, LocalDate.class, DateTimeFormatter.ISO_LOCAL_DATE);
      case Types.TIME ->
          time("TIME", columns.getScale(at), LocalTime.class, DateTimeFormatter.ISO_LOCAL_TIME);
      case Types.TIMESTAMP ->
          time(
              TIMESTAMP,
              columns.getScale(at),
              LocalDateTime.class,
              DateTimeFormatter.ISO_LOCAL_DATE_TIME);
      case Types.TIMESTAMP_WITH_TIMEZONE, DATETIMEOFFSET, ORACLE_TIMESTAMP_WITH_ZONE ->
          time(
              INSTANT,
              columns.getScale(at),
              OffsetDateTime.class,
              DateTimeFormatter.ISO_OFFSET_DATE_TIME);
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB, GEOMETRY, GEOGRAPHY ->
          BYTES;
      default -> TEXT;
    };
  }

  /** The type by which the database compares a column, even where its values land as text. */
  static String comparedAs(ResultSetMetaData columns, int at, Cell cell) throws SQLException {
    return !cell.type.equals(Sql.TEXT)
        ? cell.type
        : switch (columns.getColumnType(at)) {
          case Types.TIMESTAMP -> TIMESTAMP;
          case Types.TIMESTAMP_WITH_TIMEZONE, DATETIMEOFFSET, ORACLE_TIMESTAMP_WITH_ZONE -> INSTANT;
          case Types.DECIMAL, Types.NUMERIC -> "DECIMAL";
          default -> Sql.TEXT;
        };
  }

  // For any type but bytea, the driver hands out the bytes as the server sent them.
  private static Cell printed(String type) {
    return new Cell(type, ResultSet::getBytes);
  }

  private static Cell whole(String type) {
    return new Cell(type, (row, at) -> text(row.getBigDecimal(at), BigDecimal::toPlainString));
  }

  private static Cell time(
      String type, int places, Class<? extends TemporalAccessor> kind, DateTimeFormatter format) {
    return new Cell(
        places > MICROSECONDS ? Sql.TEXT : type,
        (row, at) -> text(row.getObject(at, kind), format::format));
  }

  private static Optional<String> decimal(int digits, int places) {
    return digits > 0 && digits <= MAX_DIGITS && places >= 0 && places <= digits
        ? Optional.of("DECIMAL(" + digits + "," + places + ")")
        : Optional.empty();
  }

  private static byte @Nullable [] finite(ResultSet row, int at) throws SQLException {
    byte[] number = row.getBytes(at);
    if (number != null && number[0] == 'N') {
      throw new SQLException(
          "The column %s holds NaN, which no decimal can. Cast it to text in a query."
              .formatted(row.getMetaData().getColumnLabel(at)));
    }
    return number;
  }

  // DuckDB would pass over a BC behind the time, and give the year of the same number.
  private static byte @Nullable [] withEra(ResultSet row, int at) throws SQLException {
    byte[] moment = row.getBytes(at);
    return moment != null && moment[moment.length - 1] == 'C'
        ? text(
            moment, bytes -> new String(bytes, UTF_8).replaceFirst("^(\\S+)(.*) BC$", "$1 (BC)$2"))
        : moment;
  }

  private static byte @Nullable [] unlessNull(Object value, ResultSet row) throws SQLException {
    return row.wasNull() ? null : text(value, Object::toString);
  }

  private static <T> byte @Nullable [] text(@Nullable T value, Function<T, String> print) {
    return value == null ? null : print.apply(value).getBytes(UTF_8);
  }
}
