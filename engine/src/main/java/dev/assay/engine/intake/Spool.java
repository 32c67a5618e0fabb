package dev.assay.engine.intake;

import dev.assay.engine.sql.Sql;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A scratch file of rows that DuckDB cannot misread, and can split among its threads. It has no
 * quoting: the few bytes that would disturb it are escaped, and the query restores them in just
 * those columns where they occurred. Each row starts with the index of its file.
 */
public final class Spool implements Closeable {
  /** Stands for the commas between a JSON array's items, where no control character can be. */
  static final char ITEM_SEPARATOR = 3;

  /** What a cell holds. A column that holds more than one kind is text. */
  enum Kind {
    TEXT,
    OBJECT,
    LIST,
    NESTED_LIST;

    boolean isList() {
      return this == LIST || this == NESTED_LIST;
    }

    Kind with(@Nullable Kind other) {
      return other == null || other == this
          ? this
          : isList() && other.isList() ? NESTED_LIST : TEXT;
    }
  }

  private static final byte ESCAPE = 1;
  private static final byte SEPARATOR = 2;
  private static final int ESCAPED = 1 | 1 << ESCAPE | 1 << SEPARATOR | 1 << '\n' | 1 << '\r';
  private static final int EMPTY = 14;
  private static final int ITEM = 15;
  private static final int BUFFER = 1 << 16;

  private final Path path;
  private final OutputStream out;
  private final byte[] buffer = new byte[BUFFER + 2 * Long.BYTES];
  private int size;
  private @Nullable Kind[] kinds = new Kind[0];
  private int[] escapes = new int[0];
  private int width;
  private int written;
  private int file = -1;
  private byte[] rowStart = new byte[0];
  private long flushed;
  private long rows;
  private long rowOffset;
  private long longestRow;
  private boolean hasShortRows;

  public Spool(Path path) throws IOException {
    this.path = path;
    out = Files.newOutputStream(path);
  }

  /** Begins a row, whose values must then come in the order of their columns. */
  public void row(int fileIndex) throws IOException {
    if (file >= 0) {
      endRow();
    }
    rows++;
    if (fileIndex != file) {
      file = fileIndex;
      rowStart = Integer.toString(fileIndex).getBytes(StandardCharsets.US_ASCII);
    }
    for (byte digit : rowStart) {
      put(digit);
    }
  }

  public void text(int column, String text) throws IOException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    text(column, bytes, 0, bytes.length);
  }

  public void text(int column, byte[] bytes, int from, int to) throws IOException {
    value(column, Kind.TEXT, bytes, from, to);
  }

  void value(int column, Kind kind, byte[] bytes, int from, int to) throws IOException {
    if (column >= width) {
      widen(column + 1);
    }
    for (; written <= column; written++) {
      put(SEPARATOR);
    }
    if (kinds[column] != kind) {
      kinds[column] = kind.with(kinds[column]);
    }
    if (from == to) {
      escape(column, EMPTY);
    }
    int at = from;
    while ((at = copyPlain(bytes, at, to)) < to) {
      byte value = bytes[at++];
      if (value == ITEM_SEPARATOR && kind != Kind.TEXT) {
        escape(column, ITEM);
      } else if (value >= 0 && value < EMPTY && (ESCAPED >> value & 1) != 0) {
        escape(column, value);
      } else {
        put(value);
      }
    }
  }

  /** Ends the file, which must have a row, and tells how to read it. */
  public Scan finish() throws IOException {
    endRow();
    flush();
    out.close();
    String settings =
        "header = false, delim = chr(%d), quote = '', escape = '', null_padding = %s"
            .formatted(SEPARATOR, hasShortRows);
    Map<Integer, Scan.Value> values = new HashMap<>();
    for (int column = 0; column < width; column++) {
      Kind kind = kinds[column];
      if (kind != null) {
        values.put(column, restored(column, kind));
      }
    }
    return Scan.csv(
        List.of(path),
        Scan.csvSettings(settings, width + 1),
        Math.max(Scan.bufferFor(flushed, rows), 2 * (longestRow + 16)),
        "CAST(c0 AS INTEGER)",
        values);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  // Copies whole words, and stops at a control character or where a word no longer fits.
  private int copyPlain(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && at + Long.BYTES <= bytes.length && size < BUFFER) {
      long word = Bytes.word(bytes, at);
      int plain = Math.min(Long.numberOfTrailingZeros(Bytes.below(word, EMPTY)) >>> 3, to - at);
      Bytes.put(buffer, size, word);
      size += plain;
      at += plain;
      if (plain < Long.BYTES) {
        break;
      }
    }
    return at;
  }

  private void widen(int wider) {
    hasShortRows |= rowOffset > 0;
    width = wider;
    if (wider > kinds.length) {
      kinds = Arrays.copyOf(kinds, 2 * wider);
      escapes = Arrays.copyOf(escapes, 2 * wider);
    }
  }

  private void endRow() throws IOException {
    for (; written < width; written++) {
      put(SEPARATOR);
    }
    put((byte) '\n');
    written = 0;
    longestRow = Math.max(longestRow, flushed + size - rowOffset);
    rowOffset = flushed + size;
  }

  private void escape(int column, int code) throws IOException {
    escapes[column] |= 1 << code;
    put(ESCAPE);
    put((byte) ('A' + code));
  }

  private void put(byte value) throws IOException {
    if (size >= BUFFER) {
      flush();
    }
    buffer[size++] = value;
  }

  private void flush() throws IOException {
    out.write(buffer, 0, size);
    flushed += size;
    size = 0;
  }

  private Scan.Value restored(int column, Kind kind) {
    String field = "c" + (column + 1);
    if (kind.isList()) {
      return list(field, kind == Kind.NESTED_LIST);
    }
    String sql = field;
    // The escape itself is restored last, so that nothing is restored twice.
    for (int code : new int[] {ITEM, EMPTY, '\r', '\n', SEPARATOR, 0, ESCAPE}) {
      if ((escapes[column] >> code & 1) != 0) {
        String original = code == ITEM ? "','" : code == EMPTY ? "''" : "chr(" + code + ")";
        sql = "replace(" + sql + ", " + escaped(code) + ", " + original + ")";
      }
    }
    return kind == Kind.OBJECT
        ? new Scan.Value("CAST(" + sql + " AS JSON)", "JSON")
        : new Scan.Value(sql, Sql.TEXT);
  }

  // Split as text, because DuckDB's JSON functions would respell 1.10 as 1.1.
  private static Scan.Value list(String field, boolean nested) {
    String item =
        nested
            ? "CAST(nullif(item, 'null') AS JSON)"
            : "CASE WHEN starts_with(item, '\"') THEN item ->> '$' ELSE nullif(item, 'null') END";
    String sql =
        "CASE WHEN %1$s = '[]' THEN [] ELSE list_transform(string_split(%1$s[2:-2], %2$s), lambda item: %3$s) END"
            .formatted(field, escaped(ITEM), item);
    return new Scan.Value(sql, nested ? "JSON[]" : "VARCHAR[]");
  }

  private static String escaped(int code) {
    return "chr(" + ESCAPE + ") || '" + (char) ('A' + code) + "'";
  }
}
