package dev.assay.lake;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;

/** Deletes rows as Spark does, by the format that the Delta protocol lays down. */
final class Vectors {
  private static final int MAGIC = 1681511377;

  private Vectors() {}

  /** Makes version 1 of a table whose version 0 has one file, of so many rows. */
  static void delete(Path table, int rows, int... positions) throws IOException {
    RoaringBitmap bitmap = RoaringBitmap.bitmapOf(positions);
    ByteBuffer data =
        ByteBuffer.allocate(16 + bitmap.serializedSizeInBytes()).order(ByteOrder.LITTLE_ENDIAN);
    bitmap.serialize(data.putInt(MAGIC).putLong(1).putInt(0));
    CRC32 check = new CRC32();
    check.update(data.array());
    Files.write(
        table.resolve("deletion_vector_" + new UUID(0, 0) + ".bin"),
        ByteBuffer.allocate(9 + data.capacity())
            .put((byte) 1)
            .putInt(data.capacity())
            .put(data.array())
            .putInt((int) check.getValue())
            .array());
    String add =
        Files.readAllLines(table.resolve("_delta_log/00000000000000000000.json")).getLast();
    String file = add.substring(add.indexOf("\"path\""), add.indexOf(",\"stats\""));
    Files.writeString(
        table.resolve("_delta_log/00000000000000000001.json"),
        """
        {"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":["deletionVectors"],"writerFeatures":["deletionVectors"]}}
        {"remove":{%1$s,"deletionTimestamp":1}}
        {"add":{%1$s,"stats":"{\\"numRecords\\":%2$d}","deletionVector":{"storageType":"u","pathOrInlineDv":"%3$s","offset":1,"sizeInBytes":%4$d,"cardinality":%5$d}}}
        """
            .formatted(file, rows, "0".repeat(20), data.capacity(), positions.length));
  }
}
