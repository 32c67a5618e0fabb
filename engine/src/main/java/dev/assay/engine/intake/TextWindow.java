package dev.assay.engine.intake;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.GZIPInputStream;

/**
 * A moving view of a text file as valid UTF-8, unzipped and without its byte-order mark. A reader
 * looks at {@link #bytes} from {@link #position} to {@link #limit}, and asks for more when a record
 * does not end there.
 */
final class TextWindow implements Closeable {
  private static final int USUAL_SIZE = 1 << 18;
  private static final byte[] ORDER_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);
  private static final byte[] GZIP = {0x1f, (byte) 0x8b};
  private static final int LONGEST_CHARACTER = 4;

  private final FileChannel channel;
  private final InputStream stream;
  private final Charset encoding;
  private final boolean zipped;
  private final Utf8Check check = new Utf8Check();
  private byte[] bytes;
  private int position;
  private int limit;
  private int filled;
  private long discarded;
  private long line = 1;
  private boolean ended;

  private TextWindow(FileChannel channel, Charset encoding) throws IOException {
    this.channel = channel;
    this.encoding = encoding;
    var raw = new PushbackInputStream(Channels.newInputStream(channel), GZIP.length);
    byte[] start = raw.readNBytes(GZIP.length);
    raw.unread(start);
    zipped = Arrays.equals(start, GZIP);
    InputStream plain = zipped ? new GZIPInputStream(raw, 1 << 16) : raw;
    stream = encoding.equals(StandardCharsets.UTF_8) ? plain : new Transcoder(plain, encoding);
    bytes = new byte[zipped ? USUAL_SIZE : Math.clamp(channel.size() + 1, 64, USUAL_SIZE)];
    fill();
    if (startsWith(ORDER_MARK)) {
      position = ORDER_MARK.length;
    }
  }

  static TextWindow open(Path file, Charset encoding) throws IOException {
    FileChannel channel = FileChannel.open(file);
    try {
      return new TextWindow(channel, encoding);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  byte[] bytes() {
    return bytes;
  }

  int position() {
    return position;
  }

  int limit() {
    return limit;
  }

  /** Where an index of {@link #bytes} lies in the whole text. */
  long offset(int index) {
    return discarded + index;
  }

  /** The line at the position, counted from 1. */
  long line() {
    return line;
  }

  /** Whether the limit is the end of the text. */
  boolean isLast() {
    return ended;
  }

  boolean isFull() {
    return limit - position >= Limits.RECORD_BYTES;
  }

  /** Whether the text is the file's own bytes. */
  boolean isVerbatim() {
    return !zipped && encoding.equals(StandardCharsets.UTF_8);
  }

  boolean isZipped() {
    return zipped;
  }

  long bytesRead() throws IOException {
    return channel.position();
  }

  /** Whether any text is left. */
  boolean hasMore() throws IOException {
    while (position == limit && !ended) {
      extend();
    }
    return position < limit;
  }

  /** Where the line at the position ends, having made all of it visible. */
  int lineEnd() throws IOException {
    int end;
    while ((end = Bytes.findOrLineEnd(bytes, position, limit, (byte) '\n')) == limit && !ended) {
      extend();
    }
    return end;
  }

  /** Moves past the line end at {@code end}, having passed {@code lines} lines in all. */
  void pass(int end, int lines) {
    boolean pair = end + 1 < limit && bytes[end] == '\r' && bytes[end + 1] == '\n';
    position = Math.min(limit, end + (pair ? 2 : 1));
    line += lines;
  }

  /** Makes more text visible, which moves what was visible. */
  void extend() throws IOException {
    if (isFull()) {
      throw Limits.longRecord(line);
    }
    int kept = filled - position;
    int grown = Math.min(2 * bytes.length, Limits.RECORD_BYTES + 2 * LONGEST_CHARACTER);
    byte[] into = kept > bytes.length / 2 && grown > bytes.length ? new byte[grown] : bytes;
    System.arraycopy(bytes, position, into, 0, kept);
    bytes = into;
    discarded += position;
    limit -= position;
    filled = kept;
    position = 0;
    fill();
  }

  /** The rest of the text, for a parser that has its own buffer. */
  InputStream asStream() {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        if (!hasMore()) {
          return -1;
        }
        int count = Math.min(length, limit - position);
        System.arraycopy(bytes, position, into, offset, count);
        for (int end = position + count; position < end; position++) {
          line += bytes[position] == '\n' ? 1 : 0;
        }
        return count;
      }
    };
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }

  private void fill() throws IOException {
    boolean first = discarded == 0 && filled == 0;
    filled += stream.readNBytes(bytes, filled, bytes.length - filled);
    ended = filled < bytes.length;
    int checked = limit;
    limit = filled;
    if (!ended) {
      // Holds back the last character, which may be cut, and never parts a CR from its LF.
      do {
        limit--;
      } while (limit > filled - LONGEST_CHARACTER && (bytes[limit] & 0xC0) == 0x80);
      limit -= bytes[limit] == '\n' && bytes[limit - 1] == '\r' ? 1 : 0;
      limit = Math.max(limit, checked);
    }
    if (first) {
      refuseOtherKinds();
    }
    int invalid = check.firstInvalid(bytes, checked, limit);
    if (invalid >= 0) {
      throw notText("windows-1252", line + Bytes.lineEnds(bytes, position, invalid));
    }
  }

  private void refuseOtherKinds() {
    if (startsWith(new byte[] {'P', 'K', 3, 4})) {
      throw new Unreadable(
          "It is a workbook or a zip archive, not text. For a workbook, set format: xlsx.");
    } else if (startsWith(new byte[] {'P', 'A', 'R', '1', 0x15})) {
      throw new Unreadable("It is a Parquet file, not text. Set format: parquet.");
    } else if (startsWith(new byte[] {-1, -2}) || startsWith(new byte[] {-2, -1})) {
      throw notText("utf-16", 1);
    } else if (filled >= 4
        && (bytes[0] == 0 || bytes[1] == 0)
        && (bytes[2] == 0 || bytes[3] == 0)) {
      // Without its mark, UTF-16 would pass for UTF-8 with a NUL beside each letter.
      throw notText(bytes[0] == 0 ? "utf-16be" : "utf-16le", 1);
    }
  }

  private Unreadable notText(String example, long at) {
    String other = example.equalsIgnoreCase(encoding.name()) ? "utf-8" : example;
    return new Unreadable(
        "The bytes there are not %s text. Name the file's encoding in source.options, as in encoding: %s."
            .formatted(encoding.name(), other),
        at,
        Map.of("encoding", other));
  }

  private boolean startsWith(byte[] start) {
    return filled >= start.length && Arrays.equals(bytes, 0, start.length, start, 0, start.length);
  }
}
