package dev.assay.engine.intake;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** Validates UTF-8 without decoding its ASCII, which is most of most files. */
final class Utf8Check {
  private final CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
  private final CharBuffer discarded = CharBuffer.allocate(4096);

  /** The place of the first byte that is not UTF-8, or -1. The range must not cut a character. */
  int firstInvalid(byte[] bytes, int from, int to) {
    ByteBuffer input = ByteBuffer.wrap(bytes);
    int at = from;
    while (at < to) {
      while (at + Long.BYTES <= to && (Bytes.word(bytes, at) & Bytes.HIGH_BITS) == 0) {
        at += Long.BYTES;
      }
      int start = at;
      while (at + Long.BYTES <= to && (Bytes.word(bytes, at) & Bytes.HIGH_BITS) != 0) {
        at += Long.BYTES;
      }
      at = at + Long.BYTES > to ? to : at;
      input.limit(at).position(start);
      CoderResult result;
      do {
        result = decoder.reset().decode(input, discarded.clear(), true);
      } while (result.isOverflow());
      if (result.isError()) {
        return input.position();
      }
    }
    return -1;
  }
}
