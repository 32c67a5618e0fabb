package dev.assay.engine.intake;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Splits delimited text into records. Unlike a CSV library it keeps each record as written, and can
 * go back: a quote that is never closed costs its own line, not the rest of the file.
 */
final class CsvRows implements Rows {
  private static final String UNCLOSED = "A quote is never closed.";
  private static final String UNDOUBLED = "A quote inside a quoted cell is not doubled.";
  private static final int NEEDS_MORE = -1;
  private static final int BROKEN = -2;

  private final TextWindow text;
  private final byte[] delimiter;
  private final int quote;
  private final boolean spaced;
  private final BitSet doubled = new BitSet();
  private int lines;
  private String fault = UNCLOSED;

  // A quote that is open at a line end before this offset is known to stay open. Without that,
  // each of many broken lines could search the rest of the file.
  private long unclosedUntil;

  CsvRows(TextWindow text, Dialect dialect) {
    this.text = text;
    delimiter = dialect.delimiter().getBytes(StandardCharsets.UTF_8);
    quote = dialect.quote();
    spaced = dialect.spaced();
  }

  @Override
  public boolean next(Cells cells) throws IOException {
    if (!text.hasMore()) {
      return false;
    }
    int end;
    while ((end = split(cells)) == NEEDS_MORE) {
      text.extend();
    }
    if (end == BROKEN) {
      cells.start(text.line());
      cells.reject(fault);
      doubled.clear();
      lines = 1;
      end = text.lineEnd();
    }
    cells.written(text.bytes(), text.position(), end, lines);
    for (int cell = doubled.nextSetBit(0); cell >= 0; cell = doubled.nextSetBit(cell + 1)) {
      cells.undouble(cell, (byte) quote);
    }
    text.pass(end, lines);
    return true;
  }

  @Override
  public long bytesRead() throws IOException {
    return text.bytesRead();
  }

  // Each of these gives the index at which its part ends, or why there is none.
  private int split(Cells cells) {
    byte[] bytes = text.bytes();
    int limit = text.limit();
    int at = text.position();
    cells.start(text.line());
    doubled.clear();
    lines = 1;
    while (true) {
      int end = at < limit && bytes[at] == quote ? quotedCell(cells, at) : plainCell(cells, at, at);
      if (end < 0) {
        return end;
      } else if (end == limit) {
        return text.isLast() ? end : NEEDS_MORE;
      } else if (Bytes.isLineEnd(bytes[end])) {
        return end;
      }
      at = end + delimiter.length;
      if (spaced && at < limit && bytes[at] == ' ') {
        at++;
      }
    }
  }

  private int plainCell(Cells cells, int start, int searchFrom) {
    int end = cellEnd(searchFrom);
    cells.add(start - text.position(), end - text.position());
    return end;
  }

  private int quotedCell(Cells cells, int open) {
    byte[] bytes = text.bytes();
    int limit = text.limit();
    boolean hasDoubled = false;
    int at = open + 1;
    while ((at = Bytes.findOrLineEnd(bytes, at, limit, (byte) quote)) < limit) {
      if (bytes[at] != quote) {
        if (text.offset(at) < unclosedUntil) {
          return unclosed(at);
        }
        lines += bytes[at] == '\n' && bytes[at - 1] == '\r' ? 0 : 1;
        at++;
      } else if (at + 1 < limit && bytes[at + 1] == quote) {
        hasDoubled = true;
        at += 2;
      } else {
        return closedCell(cells, open, at, hasDoubled);
      }
    }
    return text.isLast() || (text.isFull() && lines > 1) ? unclosed(limit) : NEEDS_MORE;
  }

  private int closedCell(Cells cells, int open, int close, boolean hasDoubled) {
    byte[] bytes = text.bytes();
    int end = cellEnd(close + 1);
    if (end == text.limit() && !text.isLast()) {
      return NEEDS_MORE;
    }
    if (Bytes.isBlank(bytes, close + 1, end)) {
      if (hasDoubled && cells.count() <= Limits.COLUMNS) {
        doubled.set(cells.count());
      }
      cells.add(open + 1 - text.position(), close - text.position());
      return end;
    }
    if (lines > 1) {
      return unclosed(close);
    }
    // As in: "Big" Joe. The quotes are part of the text, and there is one way to read it.
    if (cellEnd(open) == end && bytes[end - 1] != quote) {
      return plainCell(cells, open, end);
    }
    fault = UNDOUBLED;
    return BROKEN;
  }

  private int unclosed(int searchedTo) {
    unclosedUntil = Math.max(unclosedUntil, text.offset(searchedTo));
    fault = UNCLOSED;
    return BROKEN;
  }

  private int cellEnd(int from) {
    byte[] bytes = text.bytes();
    int limit = text.limit();
    int at = Bytes.findOrLineEnd(bytes, from, limit, delimiter[0]);
    while (delimiter.length > 1 && at < limit && !Bytes.isLineEnd(bytes[at]) && !isDelimiter(at)) {
      at = Bytes.findOrLineEnd(bytes, at + 1, limit, delimiter[0]);
    }
    return at;
  }

  private boolean isDelimiter(int at) {
    int end = at + delimiter.length;
    return end <= text.limit()
        && Arrays.equals(text.bytes(), at, end, delimiter, 0, delimiter.length);
  }
}
