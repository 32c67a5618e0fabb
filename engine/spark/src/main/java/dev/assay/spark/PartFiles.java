package dev.assay.spark;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Session;
import dev.assay.engine.intake.Batch;
import dev.assay.engine.sql.Sql;
import dev.assay.spark.client.Server;
import dev.assay.spark.dialect.Relation;
import dev.assay.spark.dialect.SparkSql;
import dev.assay.spark.dialect.Translator;
import dev.assay.spark.dialect.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Has Spark write rows into the scratch folder, and puts the files in order. Files outlive a
 * worker, so the rows keep their numbers whatever happens to the cluster.
 */
final class PartFiles implements Storage {
  private static final String PLACE = "__assay_place";

  /** A file whose rows have the places from {@code first} to {@code last}. */
  private record Part(Path file, long rows, long first, long last) {}

  private final Server server;
  private final Session session;
  private final Translator translator;
  private final Path scratch;

  PartFiles(Server server, Session session, Translator translator, Path scratch) {
    this.server = server;
    this.session = session;
    this.translator = translator;
    this.scratch = scratch;
  }

  @Override
  public Relation read(Batch batch) {
    return translator.batch(batch, this::run);
  }

  @Override
  public void run(String statement) {
    var _ = server.run(statement, Span.NONE);
  }

  /** Each file is named after the number of its first row. */
  @Override
  public Stored store(Relation rows, List<String> names, String id, Span blame) {
    List<Path> files = write(placed(rows, rows.named(names, Type::spark)), "parquet", blame);
    long count = 0;
    for (Part part : inOrder(files)) {
      try {
        Files.move(part.file, part.file.resolveSibling(count + ".parquet"));
      } catch (IOException e) {
        throw Failure.resource(
            Failure.io("rename what Spark wrote in " + scratch, e, blame).diagnostic().message()
                + " Set ASSAY_SPARK_SCRATCH to a folder whose group has both you and the server's user.",
            blame);
      }
      count += part.rows;
    }
    String view = translator.name();
    run(
        "CREATE TEMPORARY VIEW %s AS SELECT * EXCEPT (%s), CAST(substring_index(_metadata.file_name, '.', 1) AS BIGINT) + _metadata.row_index AS %s FROM parquet.%s"
            .formatted(
                view,
                PLACE,
                id,
                SparkSql.name(SparkSql.files(List.of(files.getFirst().resolveSibling(""))))));
    return new Stored(view, OptionalLong.of(count));
  }

  /** Parquet files in the rows' order, which have one more column than is asked for. */
  List<Path> parquet(Relation rows, List<String> names, Span blame) {
    List<Path> files = write(placed(rows, rows.named(names, Type::stored)), "parquet", blame);
    List<Path> filled = inOrder(files).stream().map(Part::file).toList();
    return filled.isEmpty() ? files.subList(0, 1) : filled;
  }

  /** Lines of CSV in the rows' order, quoted where DuckDB quotes. */
  List<Path> csv(Relation rows, Span blame) {
    String line =
        rows.columns().stream()
            .map(
                column ->
                    SparkSql.fill(
                        "CASE WHEN #1 RLIKE #2 THEN concat('\"', replace(#1, '\"', '\"\"'), '\"') ELSE coalesce(#1, '') END",
                        Translator.text(column),
                        SparkSql.text("\\A\\z|[,\"\r\n#]")))
            .collect(joining(", ", "concat_ws(',', ", ")"));
    return write("SELECT " + line + " AS line FROM " + rows.sorted(), "text", blame);
  }

  private static String placed(Relation rows, String columns) {
    return rows.isInOrder()
        ? "SELECT %s, %s AS %s FROM %s"
            .formatted(columns, rows.order().getFirst().column(), PLACE, rows.from())
        : "SELECT %s, monotonically_increasing_id() AS %s FROM %s"
            .formatted(columns, PLACE, rows.sorted());
  }

  /** Gives the files in the order of the tasks that wrote them; at least one. */
  private List<Path> write(String query, String format, Span blame) {
    Path folder = scratch.resolve(translator.name());
    var _ =
        server.run(
            "INSERT OVERWRITE DIRECTORY %s USING %s %s"
                .formatted(SparkSql.text("file:" + SparkSql.path(folder)), format, query),
            blame);
    try (Stream<Path> all = Files.list(folder)) {
      List<Path> files =
          all.filter(file -> String.valueOf(file.getFileName()).startsWith("part-"))
              .sorted(
                  Comparator.comparingLong(
                      file -> Long.parseLong(String.valueOf(file.getFileName()).split("-", -1)[1])))
              .toList();
      if (files.isEmpty()) {
        throw new NoSuchFileException(folder.toString());
      }
      return files;
    } catch (IOException e) {
      throw Failure.io(
          "find what Spark wrote in "
              + scratch
              + ", a folder that the cluster must share with this machine",
          e,
          blame);
    }
  }

  /** Spark hands out pieces of files by their size, so the files' names do not tell their order. */
  private List<Part> inOrder(List<Path> files) {
    List<Part> parts =
        session.query(
            """
            SELECT file_name, sum(row_group_num_rows)::BIGINT, min(stats_min::BIGINT) AS first, max(stats_max::BIGINT)
            FROM parquet_metadata(%s) WHERE path_in_schema = '%s' AND row_group_num_rows > 0 GROUP BY 1 ORDER BY first"""
                .formatted(Sql.files(files), PLACE),
            row -> new Part(Path.of(row.string(0)), row.number(1), row.number(2), row.number(3)));
    if (IntStream.range(1, parts.size())
        .anyMatch(i -> parts.get(i).first <= parts.get(i - 1).last)) {
      throw Failure.resource(
          "Spark mixed the rows of several files in one task, so their order is lost. Unset spark.sql.files.maxPartitionNum.",
          Span.NONE);
    }
    return parts;
  }
}
