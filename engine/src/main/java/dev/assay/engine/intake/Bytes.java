package dev.assay.engine.intake;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches bytes eight at a time. */
final class Bytes {
  static final long HIGH_BITS = 0x8080808080808080L;
  private static final long LOW_BITS = ~HIGH_BITS;
  private static final long ONES = 0x0101010101010101L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Bytes() {}

  static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  static void put(byte[] bytes, int at, long word) {
    WORDS.set(bytes, at, word);
  }

  static long repeated(int value) {
    return (value & 0xFF) * ONES;
  }

  /** The high bit of each byte in which the two words agree. */
  static long equal(long word, long pattern) {
    long difference = word ^ pattern;
    return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
  }

  /** The high bit of each byte that is below {@code bound}, an ASCII value. */
  static long below(long word, int bound) {
    return ~(((word & LOW_BITS) + repeated(0x80 - bound)) | word | LOW_BITS);
  }

  /** The first place of a line end or of {@code wanted}, else {@code to}. */
  static int findOrLineEnd(byte[] bytes, int from, int to, byte wanted) {
    long pattern = repeated(wanted);
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      long word = word(bytes, at);
      long found = equal(word, pattern) | equal(word, '\n' * ONES) | equal(word, '\r' * ONES);
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
    while (at < to && bytes[at] != wanted && !isLineEnd(bytes[at])) {
      at++;
    }
    return at;
  }

  static boolean isLineEnd(byte value) {
    return value == '\n' || value == '\r';
  }

  static boolean isBlank(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] != ' ' && bytes[at] != '\t') {
        return false;
      }
    }
    return true;
  }

  /** How many lines end in the range. */
  static int lineEnds(byte[] bytes, int from, int to) {
    int count = 0;
    for (int at = from; at < to; at++) {
      if (bytes[at] == '\r' || (bytes[at] == '\n' && (at == from || bytes[at - 1] != '\r'))) {
        count++;
      }
    }
    return count;
  }
}
