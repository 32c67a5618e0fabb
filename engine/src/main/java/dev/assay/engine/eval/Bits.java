package dev.assay.engine.eval;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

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

  static RoaringBitmap read(byte @Nullable [] bits) {
    long[] words = new long[bits == null ? 0 : bits.length / Long.BYTES];
    if (bits != null) {
      ByteBuffer.wrap(bits).asLongBuffer().get(words);
    }
    Arrays.setAll(words, i -> Long.reverse(words[i]));
    return BitSetUtil.bitmapOf(words);
  }

  static byte[] write(RoaringBitmap set, long rows) {
    ByteBuffer bits = ByteBuffer.allocate((int) (length(rows) / Byte.SIZE));
    for (long word : BitSetUtil.toLongArray(set)) {
      bits.putLong(Long.reverse(word));
    }
    return bits.array();
  }
}
