package dev.assay.engine.intake;

import java.util.Arrays;

/**
 * Checks and counts whole lines of delimited text, working on one bit per byte. The loops are kept
 * small and apart, as a run from the command line gives the compiler little time.
 */
final class RegularLines {
  static final long IRREGULAR = -1;

  /** The room that a buffer needs behind its text. */
  static final int PADDING = 2 * Long.SIZE;

  private final Dialect dialect;
  private final int width;
  private final long returnsExpected;
  private final long[] separators;
  private final long[] feeds;
  private final long[] returns;
  private final long[] quotes;

  RegularLines(int capacity, Dialect dialect, int width, boolean endsInReturn) {
    this.dialect = dialect;
    this.width = width;
    returnsExpected = endsInReturn ? -1 : 0;
    int blocks = (capacity + PADDING) / Long.SIZE;
    separators = new long[blocks];
    feeds = new long[blocks];
    returns = new long[blocks];
    quotes = new long[blocks];
  }

  /** The text must end with a line. What follows it in the buffer is overwritten. */
  long count(byte[] bytes, int length) {
    int blocks = Math.ceilDiv(length, Long.SIZE);
    Arrays.fill(bytes, length, blocks * Long.SIZE, (byte) 'x');
    mark(bytes, blocks, dialect.delimiter().charAt(0), separators);
    mark(bytes, blocks, '\n', feeds);
    markIfPresent(bytes, blocks, '\r', returns);
    boolean quoted = markIfPresent(bytes, blocks, dialect.quote(), quotes);
    return endsAreAlike(blocks) && (!quoted || quotesAreSound(bytes, blocks))
        ? fullLines(blocks)
        : IRREGULAR;
  }

  private static boolean markIfPresent(byte[] bytes, int blocks, int wanted, long[] marks) {
    long pattern = Bytes.repeated(wanted);
    long found = 0;
    // In stretches, so that a file full of them is not searched to the end.
    for (int at = 0; at < blocks * Long.SIZE && found == 0; at += 4096) {
      found = search(bytes, at, Math.min(at + 4096, blocks * Long.SIZE), pattern);
    }
    if (found == 0) {
      Arrays.fill(marks, 0);
    } else {
      mark(bytes, blocks, wanted, marks);
    }
    return found != 0;
  }

  private static long search(byte[] bytes, int from, int to, long pattern) {
    long found = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      found |= Bytes.equal(Bytes.word(bytes, at), pattern);
    }
    return found;
  }

  private static void mark(byte[] bytes, int blocks, int wanted, long[] marks) {
    long pattern = Bytes.repeated(wanted);
    for (int block = 0; block < blocks; block++) {
      marks[block] = bits(bytes, block * Long.SIZE, pattern);
    }
  }

  private static long bits(byte[] bytes, int at, long pattern) {
    long bits = 0;
    for (int word = 0; word < Long.BYTES; word++) {
      long found = Bytes.equal(Bytes.word(bytes, at + Long.BYTES * word), pattern);
      // The product gathers the eight high bits in the top byte.
      bits |= ((found * 0x0002040810204081L) >>> 56) << (Long.BYTES * word);
    }
    return bits;
  }

  // Here and below, an "after" value carries a block's last bit over to the next.
  private boolean endsAreAlike(int blocks) {
    long faults = 0;
    long afterReturn = 0;
    for (int block = 0; block < blocks; block++) {
      faults |= (returns[block] << 1 | afterReturn) ^ (feeds[block] & returnsExpected);
      afterReturn = returns[block] >>> 63;
    }
    return faults == 0;
  }

  // Also unmarks the separators that stand between quotes.
  private boolean quotesAreSound(byte[] bytes, int blocks) {
    long faults = 0;
    long inQuotes = 0;
    long afterBoundary = 1;
    long afterClosing = 0;
    for (int block = 0; block < blocks; block++) {
      long inside = runningParity(quotes[block]) ^ inQuotes;
      long closing = quotes[block] & ~inside;
      for (long quoted = separators[block] & inside; quoted != 0; quoted &= quoted - 1) {
        faults |=
            leadsToQuote(bytes, block * Long.SIZE + Long.numberOfTrailingZeros(quoted)) ? 1 : 0;
      }
      separators[block] &= ~inside;
      long boundaries = separators[block] | feeds[block] | closing;
      faults |= (feeds[block] | returns[block]) & inside;
      faults |= quotes[block] & inside & ~(boundaries << 1 | afterBoundary);
      faults |= (closing << 1 | afterClosing) & values(block);
      inQuotes = inside >> 63;
      afterBoundary = boundaries >>> 63;
      afterClosing = closing >>> 63;
    }
    return faults == 0;
  }

  // A thread of DuckDB's that starts inside a cell such as "a," takes its last quote for a first.
  private static boolean leadsToQuote(byte[] bytes, int separator) {
    int at = separator + 1;
    while (bytes[at] == ' ') {
      at++;
    }
    return bytes[at] == '"';
  }

  private long fullLines(int blocks) {
    long faults = 0;
    long lines = 0;
    long content = 0;
    int fields = 1;
    for (int block = 0; block < blocks; block++) {
      long marks = separators[block];
      long values = values(block);
      for (long ends = feeds[block]; ends != 0; ends &= ends - 1) {
        long line = ends ^ (ends - 1);
        faults |= (fields + Long.bitCount(marks & line)) ^ width;
        faults |= (content | (values & line)) == 0 ? 1 : 0;
        marks &= ~line;
        values &= ~line;
        fields = 1;
        content = 0;
        lines++;
      }
      fields += Long.bitCount(marks);
      content |= values;
    }
    return faults == 0 ? lines : IRREGULAR;
  }

  private long values(int block) {
    return ~(separators[block] | feeds[block] | returns[block] | quotes[block]);
  }

  private static long runningParity(long bits) {
    long parity = bits;
    for (int shift = 1; shift < Long.SIZE; shift <<= 1) {
      parity ^= parity << shift;
    }
    return parity;
  }
}
