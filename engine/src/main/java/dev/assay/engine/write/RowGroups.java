package dev.assay.engine.write;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;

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
      try (ParquetFileWriter writer =
          new ParquetFileWriter(
              new LocalOutputFile(joined),
              metadata.getSchema(),
              ParquetFileWriter.Mode.CREATE,
              0,
              0,
              null,
              ParquetProperties.builder().build())) {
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

  private static ParquetFileReader open(Path file) throws IOException {
    return ParquetFileReader.open(
        new LocalInputFile(file),
        ParquetReadOptions.builder(new PlainParquetConfiguration()).build());
  }
}
