package dev.assay.spark.client;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import org.sparkproject.org.apache.arrow.flatbuf.Message;
import org.sparkproject.org.apache.arrow.flatbuf.MessageHeader;
import org.sparkproject.org.apache.arrow.flatbuf.RecordBatch;

/**
 * Reads an Arrow stream of one text column without nulls. Arrow's own reader would need native
 * memory and flags for the JVM.
 */
final class Texts {
  private Texts() {}

  static void read(byte[] stream, Consumer<String> values) {
    ByteBuffer bytes = ByteBuffer.wrap(stream).order(ByteOrder.LITTLE_ENDIAN);
    // A message is a mark, the length of its header, the header and a body. The last has no header.
    for (int at = 0; at + 8 <= stream.length && bytes.getInt(at + 4) > 0; ) {
      int body = at + 8 + bytes.getInt(at + 4);
      Message message = Message.getRootAsMessage(bytes.slice(at + 8, body - at - 8));
      if (message.headerType() == MessageHeader.RecordBatch) {
        RecordBatch batch = (RecordBatch) message.header(new RecordBatch());
        int offsets = body + (int) batch.buffers(1).offset();
        int letters = body + (int) batch.buffers(2).offset();
        for (int row = 0; row < batch.length(); row++) {
          int start = bytes.getInt(offsets + 4 * row);
          values.accept(
              new String(
                  stream,
                  letters + start,
                  bytes.getInt(offsets + 4 * row + 4) - start,
                  StandardCharsets.UTF_8));
        }
      }
      at = body + (int) message.bodyLength();
    }
  }
}
