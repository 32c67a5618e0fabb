package dev.assay.engine.write;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Cluster;
import dev.assay.engine.eval.FileReader;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Has a cluster write a table, and joins its files into one without decoding them. */
final class Gathering {
  private Gathering() {}

  /** Gives the number of rows written. */
  static long write(Cluster cluster, Table table, Path file, boolean csv, Span blame) {
    List<Path> parts = cluster.write(table, csv, blame);
    try {
      return csv
          ? joinCsv(table, parts, file)
          : RowGroups.gather(parts, written -> schema(table, written), metadata(table), file);
    } catch (IOException e) {
      throw Failure.io("write in " + file.resolveSibling("").getParent(), e, blame);
    } finally {
      Folders.discard(parts.getFirst().resolveSibling(""));
    }
  }

  /** The rows of a table whose numbers lie from {@code first} to {@code last}. */
  static Table range(Table table, long first, long last, Span blame) {
    Term id = table.space().id();
    Term inside = Term.of(Sql.BOOLEAN, id + " BETWEEN " + first + " AND " + last, id);
    return table.only(table.rows().and(Rows.where(table.space(), inside, blame)));
  }

  /** Leaves out the cluster's own column, and marks JSON, which is only text there. */
  private static MessageType schema(Table table, MessageType written) {
    return new MessageType(
        written.getName(),
        IntStream.range(0, table.columns().size())
            .mapToObj(
                i ->
                    table.terms().get(i).type().startsWith("JSON")
                        ? asJson(written.getType(i))
                        : written.getType(i))
            .toList());
  }

  private static Type asJson(Type type) {
    return type.isPrimitive()
        ? type.asPrimitiveType().withLogicalTypeAnnotation(LogicalTypeAnnotation.jsonType())
        : type.asGroupType()
            .withNewFields(type.asGroupType().getFields().stream().map(Gathering::asJson).toList());
  }

  private static Map<String, String> metadata(Table table) {
    String masked = TableWriter.masked(table);
    return masked.isEmpty() ? Map.of() : Map.of(FileReader.MASKED, masked);
  }

  private static long joinCsv(Table table, List<Path> parts, Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      String header =
          table.names().stream()
              .map(name -> name.matches("[^,\"\r\n#]+") ? name : Sql.name(name))
              .collect(joining(",", "", "\n"));
      out.write(header.getBytes(StandardCharsets.UTF_8));
      for (Path part : parts) {
        Files.copy(part, out);
      }
    }
    try (var records = CsvReader.builder().skipEmptyLines(false).ofCsvRecord(file)) {
      return records.stream().count() - 1;
    }
  }
}
