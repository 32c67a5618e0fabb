package dev.assay.engine.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Session;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.SqlError;
import dev.assay.engine.storage.DeltaTable;
import dev.assay.engine.storage.DeltaVersion;
import dev.assay.engine.storage.DeltaVersion.Attribute;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/**
 * Reads files of a Delta table in place, with the table's columns. Where the log tells how many
 * rows they have, it opens none of them.
 */
record DeltaReader(Session session, Landing landing, Path scratch) {
  /** Where a file's rows can be read without the deleted ones. */
  private record Live(Path path, long rows, Map<String, String> partition) {}

  /** The files of a table's latest version. Empty where there is no table. */
  static List<SourceFile> list(DeltaTable table, Span blame) {
    DeltaVersion version = table.latest(blame).orElse(null);
    if (version == null) {
      return List.of();
    }
    List<DeltaVersion.DataFile> files =
        version.files().isEmpty()
            ? List.of(
                new DeltaVersion.DataFile(
                    table.commitFile(version.number()), 0, 0, Map.of(), 0, null))
            : version.files();
    return files.stream()
        .map(
            file ->
                new SourceFile(
                    file.path(),
                    file.size(),
                    file.size() + "/" + file.modified(),
                    Instant.ofEpochMilli(file.modified()),
                    table.volume(),
                    new SourceFile.Part(version.schema(), file)))
        .toList();
  }

  void read(List<SourceFile> files) throws IOException {
    DeltaVersion.Schema schema = requireNonNull(files.getFirst().part()).schema();
    List<Live> read = new ArrayList<>();
    List<Integer> indexes = new ArrayList<>();
    long rows = 0;
    for (int i = 0; i < files.size() && landing.wantsMore(); i++) {
      int index = landing.nextFile(false);
      landing.detected("Delta", Map.of());
      Live live = live(files.get(i), schema);
      long taken = Math.min(live.rows, landing.room());
      landing.count(taken);
      rows += taken;
      if (taken > 0) {
        read.add(live);
        indexes.add(index);
      }
    }
    String from = "(" + stored(schema, read) + (landing.wantsMore() ? "" : " LIMIT " + rows) + ")";
    boolean consecutive = indexes.isEmpty() || indexes.getLast() == indexes.size() - 1;
    landing.addScan(
        Scan.parquet(
            from,
            consecutive ? "CAST(part AS INTEGER)" : indexes + "[part + 1]",
            values(schema, read),
            Optional.of("place").filter(_ -> read.size() == 1)));
  }

  private Map<Integer, Scan.Value> values(DeltaVersion.Schema schema, List<Live> files) {
    List<String> values =
        schema.columns().stream()
            .map(
                column ->
                    schema.partitionBy().contains(column.name())
                        ? partition(column, files)
                        : column.value())
            .toList();
    List<Column> types =
        session.describe(
            "SELECT " + String.join(", ", values) + " FROM (" + stored(schema, List.of()) + ")");
    int[] places;
    try {
      places = landing.columns().place(schema.columns().stream().map(Attribute::name).toList(), 0);
    } catch (Unreadable e) {
      throw e.in(schema.table().path());
    }
    Map<Integer, Scan.Value> placed = new HashMap<>();
    for (int i = 0; i < places.length; i++) {
      placed.put(places[i], new Scan.Value(values.get(i), types.get(i).type()));
    }
    return placed;
  }

  private static String partition(Attribute column, List<Live> files) {
    String values =
        files.stream()
            .map(
                file ->
                    Optional.ofNullable(file.partition.get(column.name()))
                        .map(Sql::text)
                        .orElse("NULL"))
            .collect(joining(", ", "[", "]::VARCHAR[]"));
    return column.storedType().equals("BLOB")
        ? "encode((%s)[part + 1])".formatted(values)
        : "CAST(%s AS %s[])[part + 1]".formatted(values, column.storedType());
  }

  /**
   * The columns c0, c1 and so on, with each row's file as "part" and its number there as "place".
   */
  private static String stored(DeltaVersion.Schema schema, List<Live> files) {
    List<String> names = new ArrayList<>();
    List<String> wanted = new ArrayList<>();
    for (int i = 0; i < schema.columns().size(); i++) {
      Attribute column = schema.columns().get(i);
      if (files.isEmpty()) {
        names.add("CAST(NULL AS %s) AS c%s, ".formatted(column.storedType(), i));
      } else if (!schema.partitionBy().contains(column.name())) {
        names.add("c" + i + ", ");
        wanted.add(Sql.parquetColumn(column.storedName(), "c" + i, column.storedType()));
      }
    }
    return "SELECT "
        + String.join("", names)
        + (files.isEmpty()
            ? "0 AS part, 0 AS place WHERE false"
            : "CAST(file_index AS BIGINT) AS part, file_row_number AS place FROM "
                + call(files.stream().map(Live::path).toList(), wanted));
  }

  private static String call(List<Path> files, List<String> wanted) {
    return "read_parquet(%s, hive_partitioning = false, schema = MAP {%s})"
        .formatted(Sql.files(files), String.join(", ", wanted));
  }

  private Live live(SourceFile file, DeltaVersion.Schema schema) throws IOException {
    SourceFile.Part part = requireNonNull(file.part());
    Live whole = new Live(file.path(), part.file().rows(), part.file().partition());
    if (!part.isPlaceholder()
        && !file.volume().isRemote(file.path())
        && !Files.exists(file.path())) {
      throw new Unreadable("The log of its Delta table names it, but it is not there.")
          .in(file.path());
    }
    try {
      if (part.file().vector() != null) {
        file.local(session.job());
        return without(part.deleted(), whole, schema);
      }
      return whole.rows >= 0
          ? whole
          : new Live(
              whole.path,
              ParquetReader.rowsIn(file.local(session.job()), session),
              whole.partition);
    } catch (SqlError e) {
      throw ParquetReader.damaged(file.path(), e);
    }
  }

  // A join in the batch's own query would give up the rows' order.
  private Live without(RoaringBitmap deleted, Live whole, DeltaVersion.Schema schema)
      throws IOException {
    Path numbers = Files.createTempFile(scratch, "deleted", ".csv");
    Files.write(
        numbers, () -> deleted.stream().<CharSequence>mapToObj(Integer::toString).iterator());
    Path copy = scratch.resolve(UUID.randomUUID() + ".parquet");
    String columns =
        IntStream.range(0, schema.columns().size())
            .filter(i -> !schema.partitionBy().contains(schema.columns().get(i).name()))
            .mapToObj(i -> "c" + i + " AS " + Sql.name(schema.columns().get(i).storedName()))
            .collect(joining(", "));
    long rows =
        session.execute(
            """
            COPY (SELECT %s FROM (%s) AS kept
              ANTI JOIN read_csv(%s, auto_detect = false, header = false, columns = {place: 'BIGINT'}) USING (place)
              ORDER BY kept.place) TO %s (FORMAT parquet)"""
                .formatted(
                    columns,
                    stored(schema, List.of(whole)),
                    Sql.file(numbers),
                    Sql.text(copy.toString())));
    Files.delete(numbers);
    return new Live(copy, rows, whole.partition);
  }
}
