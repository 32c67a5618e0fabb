package dev.assay.engine.intake;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/**
 * Gives text of another encoding as UTF-8. A byte that does not decode comes out as one that is no
 * UTF-8 either, so the fault is found in its place, where the line is known.
 */
final class Transcoder extends InputStream {
  private static final int BUFFER = 1 << 16;

  private final InputStream source;
  private final CharsetDecoder decoder;
  private final ByteBuffer input = ByteBuffer.allocate(BUFFER);
  private final CharBuffer text = CharBuffer.allocate(2 * BUFFER);
  private ByteBuffer output = ByteBuffer.allocate(0);
  private boolean ended;
  private boolean invalid;

  Transcoder(InputStream source, Charset encoding) {
    this.source = source;
    decoder = encoding.newDecoder();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (!output.hasRemaining()) {
      if (invalid) {
        output = ByteBuffer.wrap(new byte[] {-1});
        invalid = false;
      } else if (ended) {
        return -1;
      } else {
        decodeMore();
      }
    }
    int count = Math.min(length, output.remaining());
    output.get(into, offset, count);
    return count;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  private void decodeMore() throws IOException {
    byte[] more = source.readNBytes(input.remaining());
    boolean last = more.length == 0;
    CoderResult result = decoder.decode(input.put(more).flip(), text.clear(), last);
    input.compact();
    invalid = result.isError();
    ended = last || invalid;
    output = StandardCharsets.UTF_8.encode(text.flip());
  }
}
