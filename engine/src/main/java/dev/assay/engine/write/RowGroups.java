package dev.assay.engine.write;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;

/** Joins Parquet files without decoding them. Only this class loads Apache Parquet. */
final class RowGroups {
  private RowGroups() {}

  /**
   * Writes the row groups of both files under the metadata of the second. Does nothing, and says
   * so, where their schemas differ.
   */
  static boolean join(Path first, Path second, Path joined, Span blame) {
    try (ParquetFileReader earlier = open(first);
        ParquetFileReader later = open(second)) {
      FileMetaData metadata = later.getFileMetaData();
      if (!metadata.getSchema().equals(earlier.getFileMetaData().getSchema())) {
        return false;
      }
      try (ParquetFileWriter writer = writer(joined, metadata.getSchema())) {
        writer.start();
        earlier.appendTo(writer);
        later.appendTo(writer);
        writer.end(metadata.getKeyValueMetaData());
      }
      return true;
    } catch (IOException e) {
      throw Failure.io("append to " + first, e, blame);
    }
  }

  /**
   * Makes one file of several that have one schema, with the columns that {@code narrowed} leaves
   * of it. Gives its number of rows.
   */
  static long gather(
      List<Path> parts, UnaryOperator<MessageType> narrowed, Map<String, String> notes, Path joined)
      throws IOException {
    long rows = 0;
    try (ParquetFileReader first = open(parts.getFirst());
        ParquetFileWriter writer =
            writer(joined, narrowed.apply(first.getFileMetaData().getSchema()))) {
      writer.start();
      for (Path part : parts) {
        try (ParquetFileReader reader = open(part)) {
          reader.appendTo(writer);
          rows += reader.getRecordCount();
        }
      }
      writer.end(notes);
    }
    return rows;
  }

  private static ParquetFileWriter writer(Path file, MessageType schema) throws IOException {
    return new ParquetFileWriter(
        new LocalOutputFile(file),
        schema,
        ParquetFileWriter.Mode.CREATE,
        0,
        0,
        null,
        ParquetProperties.builder().build());
  }

  /** The library's own LocalInputFile copies a row group one byte at a time. */
  private record ChannelFile(Path file) implements InputFile {
    @Override
    public long getLength() throws IOException {
      return Files.size(file);
    }

    @Override
    public SeekableInputStream newStream() throws IOException {
      FileChannel channel = FileChannel.open(file);
      return new DelegatingSeekableInputStream(Channels.newInputStream(channel)) {
        @Override
        public long getPos() throws IOException {
          return channel.position();
        }

        @Override
        public void seek(long position) throws IOException {
          channel.position(position);
        }
      };
    }
  }

  private static ParquetFileReader open(Path file) throws IOException {
    return ParquetFileReader.open(
        new ChannelFile(file), ParquetReadOptions.builder(new PlainParquetConfiguration()).build());
  }
}
