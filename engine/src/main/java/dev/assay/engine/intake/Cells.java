package dev.assay.engine.intake;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One record as UTF-8 cells. It is filled anew for each record, so that reading makes no garbage.
 */
final class Cells {
  private byte[] bytes = new byte[128];
  private int[] bounds = new int[32];
  private int size;
  private int writtenLength;
  private int count;
  private long line;
  private int lines;
  private @Nullable String fault;

  void start(long firstLine) {
    line = firstLine;
    lines = 1;
    size = 0;
    writtenLength = 0;
    count = 0;
    fault = null;
  }

  /** Takes the record as it stands in the file, which cells added by their bounds lie in. */
  void written(byte[] source, int from, int to, int lineCount) {
    size = 0;
    writtenLength = 0;
    append(source, from, to);
    writtenLength = size;
    lines = lineCount;
  }

  void add(int start, int end) {
    // Past the limit only the number matters, as no such record is loaded.
    if (count <= Limits.COLUMNS) {
      if (2 * count == bounds.length) {
        bounds = Arrays.copyOf(bounds, 2 * bounds.length);
      }
      bounds[2 * count] = start;
      bounds[2 * count + 1] = end;
    }
    count++;
  }

  void add(byte[] source, int from, int to) {
    int start = size;
    append(source, from, to);
    add(start, size);
  }

  void add(String text) {
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    add(encoded, 0, encoded.length);
  }

  /** Tells whether the text was ASCII, which needs no encoder, and so was added. */
  boolean addIfAscii(char[] text, int offset, int length) {
    reserve(length);
    int seen = 0;
    for (int i = 0; i < length; i++) {
      seen |= text[offset + i];
      bytes[size + i] = (byte) text[offset + i];
    }
    if (seen >= 0x80) {
      return false;
    }
    add(size, size + length);
    size += length;
    return true;
  }

  /** Makes each doubled quote in a cell single, and leaves the written record as it is. */
  void undouble(int cell, byte quote) {
    int end = end(cell);
    int start = size;
    reserve(end - start(cell));
    for (int at = start(cell); at < end; at += bytes[at] == quote ? 2 : 1) {
      bytes[size++] = bytes[at];
    }
    bounds[2 * cell] = start;
    bounds[2 * cell + 1] = size;
  }

  void reject(String reason) {
    fault = reason;
  }

  /** Why the record cannot be split into cells, if it cannot. */
  @Nullable String fault() {
    return fault;
  }

  long line() {
    return line;
  }

  int lines() {
    return lines;
  }

  int count() {
    return count;
  }

  int size() {
    return size;
  }

  byte[] bytes() {
    return bytes;
  }

  int start(int cell) {
    return bounds[2 * cell];
  }

  int end(int cell) {
    return bounds[2 * cell + 1];
  }

  boolean isEmpty(int cell) {
    return start(cell) == end(cell);
  }

  /** Whether it has no value at all: an empty line, spaces, or only separators. */
  boolean isBlank() {
    if (fault != null || count > Limits.COLUMNS) {
      return false;
    }
    if (count == 1 && writtenLength > 0) {
      // A lone "" is how a file of one column writes a null.
      return Bytes.isBlank(bytes, 0, writtenLength);
    }
    for (int cell = 0; cell < count; cell++) {
      if (!isEmpty(cell)) {
        return false;
      }
    }
    return true;
  }

  String text(int cell) {
    return new String(bytes, start(cell), end(cell) - start(cell), StandardCharsets.UTF_8);
  }

  List<String> texts() {
    return IntStream.range(0, Math.min(count, Limits.COLUMNS + 1)).mapToObj(this::text).toList();
  }

  int writtenLength() {
    return writtenLength;
  }

  String writtenText() {
    return new String(bytes, 0, writtenLength, StandardCharsets.UTF_8);
  }

  private void append(byte[] source, int from, int to) {

    reserve(to - from);
    System.arraycopy(source, from, bytes, size, to - from);
    size += to - from;
  }

  private void reserve(int more) {
    // The record as written has been measured already.
    if (size - writtenLength + more > Limits.RECORD_BYTES) {
      throw Limits.longRecord(line);
    }
    if (size + more > bytes.length) {
      bytes =
          Arrays.copyOf(
              bytes,
              Math.max(
                  size + more, Math.min(2 * bytes.length, writtenLength + Limits.RECORD_BYTES)));
    }
  }
}
