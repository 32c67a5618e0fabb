package dev.assay.engine.intake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.sql.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** What the intake tests share: a folder of files, and batches read from it as plain lists. */
abstract class Reads {
  static Database database;
  static Session session;

  @TempDir Path folder;
  @TempDir Path scratch;

  Map<String, Source.Option> options = new LinkedHashMap<>();
  List<String> declared = List.of();
  List<String> flatten;
  String format;
  String pattern;
  long smallestInPlace;

  @BeforeAll
  static void open() {
    database = Database.open();
    session = database.session(new Job());
  }

  @AfterAll
  static void close() {
    session.close();
    database.close();
  }

  void option(String key, String... values) {
    options.put(key, new Source.Option(List.of(values), Span.atLine(7)));
  }

  Path write(String name, String text) {
    return write(name, text.getBytes(StandardCharsets.UTF_8));
  }

  Path write(String name, byte[] bytes) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Source source(String path) {
    return new Source(folder, path, format, pattern, options, flatten, declared, Span.NONE);
  }

  Batch read(String path) {
    return new Intake(session, scratch, smallestInPlace)
        .read(source(path), SourceFiles.list(source(path)));
  }

  Batch head(String path, int rows) {
    return new Intake(session, scratch).head(source(path), SourceFiles.list(source(path)), rows);
  }

  Batch csv(String text) {
    write("in.csv", text);
    return read("in.csv");
  }

  static List<List<String>> rows(Batch batch) {
    session.execute("CREATE OR REPLACE TABLE landed AS " + batch.select());
    int width = batch.columns().size();
    assertThat(session.describe("FROM landed").subList(0, width).stream().map(Column::type))
        .containsExactlyElementsOf(batch.columns().stream().map(Column::type).toList());
    List<List<String>> rows =
        session.query(
            "SELECT COLUMNS(*)::VARCHAR FROM landed ORDER BY rowid",
            row -> IntStream.range(0, width).mapToObj(row::text).toList());
    assertThat(rows).hasSize((int) batch.rows());
    return rows;
  }

  /** The names and then the rows, each joined by bars. */
  static List<String> table(Batch batch) {
    return Stream.concat(
            Stream.of(batch.columns().stream().map(Column::name).toList()), rows(batch).stream())
        .map(row -> row.stream().map(String::valueOf).collect(joining("|")))
        .toList();
  }

  static List<String> types(Batch batch) {
    return batch.columns().stream().map(Column::type).toList();
  }

  /** Each as "line: text". */
  static List<String> malformed(Batch batch) {
    List<String> records =
        session.query(batch.malformedSelect(), row -> row.number(1) + ": " + row.text(2));
    assertThat(records).hasSize((int) batch.malformed());
    return records;
  }

  static List<Long> lines(Batch batch) {
    return LongStream.range(0, batch.rows())
        .mapToObj(row -> batch.origins().apply(row).line())
        .toList();
  }

  static List<Long> fileIndexes(Batch batch) {
    return session.query("SELECT file FROM (" + batch.select() + ")", row -> row.number(0));
  }

  static String notes(Batch batch) {
    return batch.notes().stream().map(Diagnostic::message).collect(joining("\n"));
  }

  Failure refusal(String path) {
    return org.junit.jupiter.api.Assertions.assertThrows(Failure.class, () -> read(path));
  }
}
