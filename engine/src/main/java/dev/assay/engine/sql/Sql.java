package dev.assay.engine.sql;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;

/** The only way that users' text gets into SQL. */
public final class Sql {
  public static final String TEXT = "VARCHAR";
  public static final String BOOLEAN = "BOOLEAN";
  public static final String BIGINT = "BIGINT";

  private Sql() {}

  public static String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  public static String text(String text) {
    String quoted = "'" + text.replace("'", "''") + "'";
    // The parser ends a statement at a NUL character.
    return text.indexOf(0) < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
  }

  /** An entry of read_parquet's schema: found by name in each file, and null where one lacks it. */
  public static String parquetColumn(String stored, String name, String type) {
    return "%s: {name: %s, type: %s, default_value: NULL}"
        .formatted(text(stored), text(name), text(type));
  }

  /** A file to read. DuckDB takes every such path for a glob, so wildcards are made literal. */
  public static String file(Path path) {
    return text(path.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
  }

  /** Files to read, as a list. */
  public static String files(List<Path> paths) {
    return paths.stream().map(Sql::file).collect(joining(", ", "[", "]"));
  }
}
