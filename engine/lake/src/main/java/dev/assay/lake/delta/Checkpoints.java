package dev.assay.lake.delta;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Job;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.sql.Sql;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.DataFileStatus;
import io.delta.kernel.utils.FileStatus;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Gatherers;

/**
 * Reads and writes checkpoints, whose actions pass between DuckDB and Kernel as JSON. Kernel's own
 * handler would need Hadoop, and a native library for each codec.
 */
record Checkpoints(TableFiles files, JsonHandler json) implements ParquetHandler {
  private static final int BATCH = 1024;

  @Override
  public CloseableIterator<FileReadResult> readParquetFiles(
      CloseableIterator<FileStatus> wanted, StructType schema, Optional<Predicate> hint) {
    return wanted.flatMap(
        file ->
            Utils.toCloseableIterator(
                    actions(file.getPath(), schema).stream()
                        .gather(Gatherers.windowFixed(BATCH))
                        .iterator())
                .map(
                    lines ->
                        new FileReadResult(
                            json.parseJson(
                                VectorUtils.buildColumnVector(lines, StringType.STRING),
                                schema,
                                Optional.empty()),
                            file.getPath())));
  }

  @Override
  public void writeParquetFileAtomically(String path, CloseableIterator<FilteredColumnarBatch> data)
      throws IOException {
    files.replace(path, whole -> write(data, whole));
  }

  @Override
  public CloseableIterator<DataFileStatus> writeParquetFiles(
      String folder, CloseableIterator<FilteredColumnarBatch> data, List<Column> statistics) {
    throw new UnsupportedOperationException("The engine writes a table's rows");
  }

  private static void write(CloseableIterator<FilteredColumnarBatch> data, Path whole)
      throws IOException {
    try (Database database = Database.open();
        Session session = database.session(new Job());
        CloseableIterator<Row> actions = Utils.intoRows(data)) {
      Path lines = database.scratch().resolve("actions.json");
      StructType schema = new StructType();
      try (BufferedWriter out = Files.newBufferedWriter(lines)) {
        while (actions.hasNext()) {
          Row action = actions.next();
          schema = action.getSchema();
          out.append(JsonUtils.rowToJson(action)).append('\n');
        }
      }
      String columns =
          schema.fields().stream()
              .map(
                  field ->
                      Sql.name(field.getName())
                          + ": "
                          + Sql.text(DuckType.spell(field.getDataType())))
              .collect(joining(", "));
      session.execute(
          "COPY (FROM read_json(%s, format = 'newline_delimited', hive_partitioning = false, columns = {%s})) TO %s (FORMAT parquet, WRITE_BLOOM_FILTER false)"
              .formatted(Sql.file(lines), columns, Sql.text(whole.toString())));
    }
  }

  /** Only those of the kinds in the schema, and with only its members. */
  private List<String> actions(String path, StructType schema) {
    try (Database database = Database.open();
        Session session = database.session(new Job())) {
      String columns =
          schema.fields().stream()
              .map(
                  field ->
                      Sql.parquetColumn(
                          field.getName(), field.getName(), DuckType.spell(field.getDataType())))
              .collect(joining(", "));
      return session.query(
          "SELECT to_json(action)::VARCHAR FROM read_parquet(%s, hive_partitioning = false, schema = MAP {%s}) AS action WHERE %s"
              .formatted(
                  Sql.file(files.local(path)),
                  columns,
                  schema.fieldNames().stream()
                      .map(name -> Sql.name(name) + " IS NOT NULL")
                      .collect(joining(" OR "))),
          row -> row.string(0));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
