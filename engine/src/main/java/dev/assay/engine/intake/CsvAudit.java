package dev.assay.engine.intake;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/**
 * Proves, on all cores, that a file is so regular that DuckDB may read it in place, and counts its
 * lines. Regular means valid UTF-8, one kind of line end, the same number of fields on every line,
 * quotes only around whole cells, and no blank row or line break in a cell.
 */
final class CsvAudit {
  private static final int SLICE = 8 << 20;
  private static final int BUFFER = 1 << 18;

  private static final long IRREGULAR = RegularLines.IRREGULAR;

  private final FileChannel channel;
  private final Dialect dialect;
  private final int width;
  private final Landing landing;
  private final AtomicBoolean irregular = new AtomicBoolean();
  private final AtomicLong done = new AtomicLong();
  private final long start;
  private final byte[] lineEnd;
  private final long end;
  private long trailingLineEnds;

  /** {@code blankLines} are empty lines at the very end, which DuckDB skips too. */
  record Count(long lines, long blankLines) {}

  private CsvAudit(FileChannel channel, long start, Dialect dialect, int width, Landing landing)
      throws IOException {
    this.channel = channel;
    this.start = start;
    this.dialect = dialect;
    this.width = width;
    this.landing = landing;
    byte[] bytes = new byte[BUFFER];
    int count = read(bytes, 0, BUFFER);
    int first = Bytes.findOrLineEnd(bytes, 0, count, (byte) '\n');
    lineEnd = first < count && bytes[first] == '\r' ? new byte[] {'\r', '\n'} : new byte[] {'\n'};
    long tail = Math.max(0, channel.size() - 4096);
    count = read(bytes, tail, 4096);
    while (count >= lineEnd.length
        && Arrays.equals(bytes, count - lineEnd.length, count, lineEnd, 0, lineEnd.length)) {
      count -= lineEnd.length;
      trailingLineEnds++;
    }
    end = tail + count;
  }

  /** Empty when the file is not regular. {@code start} is past any byte-order mark. */
  static Optional<Count> of(Path file, long start, Dialect dialect, int width, Landing landing)
      throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      return new CsvAudit(channel, start, dialect, width, landing).run();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private Optional<Count> run() {
    long lines =
        LongStream.range(0, Math.ceilDiv(end - start, SLICE)).parallel().map(this::slice).sum();
    landing.check();
    return irregular.get()
        ? Optional.empty()
        : Optional.of(new Count(lines, Math.max(0, trailingLineEnds - 1)));
  }

  private long slice(long index) {
    try {
      long from = start + index * SLICE;
      long lines = irregular.get() ? IRREGULAR : linesStartingIn(from, Math.min(end, from + SLICE));
      if (lines == IRREGULAR) {
        irregular.set(true);
      }
      landing.progress(done.addAndGet(SLICE));
      return lines;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long linesStartingIn(long from, long to) throws IOException {
    byte[] bytes = new byte[BUFFER + RegularLines.PADDING];
    Utf8Check check = new Utf8Check();
    RegularLines regular = new RegularLines(BUFFER, dialect, width, lineEnd.length == 2);
    long at = from == start ? from : nextLine(bytes, from);
    long stop = to == end ? end : nextLine(bytes, to);
    if (at == IRREGULAR || stop == IRREGULAR) {
      return IRREGULAR;
    }
    long lines = 0;
    while (at < stop) {
      int count = read(bytes, at, (int) Math.min(BUFFER, stop - at));
      int length = count;
      if (at + count == end) {
        System.arraycopy(lineEnd, 0, bytes, count, lineEnd.length);
        length += lineEnd.length;
      }
      while (length > 0 && bytes[length - 1] != '\n') {
        length--;
      }
      long found =
          length == 0 || check.firstInvalid(bytes, 0, length) >= 0
              ? IRREGULAR
              : regular.count(bytes, length);
      if (found == IRREGULAR) {
        return IRREGULAR;
      }
      lines += found;
      at += length;
    }
    return lines;
  }

  private long nextLine(byte[] bytes, long from) throws IOException {
    int count = read(bytes, from - 1, (int) Math.min(BUFFER, end - from + 1));
    for (int i = 0; i < count; i++) {
      if (bytes[i] == '\n') {
        return from + i == end ? IRREGULAR : from + i;
      }
    }
    return from - 1 + count == end ? end : IRREGULAR;
  }

  private int read(byte[] bytes, long from, int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, length);
    while (buffer.hasRemaining() && channel.read(buffer, from + buffer.position()) >= 0) {
      // One read may give less than there is.
    }
    return buffer.position();
  }
}
