package dev.assay.engine.eval;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Carries sets of row numbers to and from DuckDB as bit strings, whose first bit is a byte's
 * highest.
 */
final class Bits {
  private Bits() {}

  /** The length of a bit string for this many rows: whole words, so that it needs no padding. */
  static long length(long rows) {
    return Math.ceilDiv(Math.max(rows, 1), Long.SIZE) * Long.SIZE;
  }

  static RowSet read(byte @Nullable [] bits) {
    long[] words = new long[bits == null ? 0 : bits.length / Long.BYTES];
    if (bits != null) {
      ByteBuffer.wrap(bits).asLongBuffer().get(words);
    }
    return RowSet.of(reversed(words));
  }

  /** The bit string of {@code rows} rows from {@code first}, both multiples of 64. */
  static byte[] write(long[] words, long first, long rows) {
    ByteBuffer bits = ByteBuffer.allocate((int) (rows / Byte.SIZE));
    bits.asLongBuffer()
        .put(
            reversed(
                Arrays.copyOfRange(
                    words, (int) (first / Long.SIZE), (int) ((first + rows) / Long.SIZE))));
    return bits.array();
  }

  private static long[] reversed(long[] words) {
    for (int i = 0; i < words.length; i++) {
      words[i] = Long.reverse(words[i]);
    }
    return words;
  }
}
