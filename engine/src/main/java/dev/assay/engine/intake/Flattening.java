package dev.assay.engine.intake;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.assay.engine.core.Failure;
import dev.assay.engine.duck.Session;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.types.Conversion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Flattens what a batch of any format holds nested: Parquet structs, which keep their types, and
 * JSON objects stored as text, as an earlier stage writes them. The text goes through the JSON
 * reader, so that it flattens exactly as it would have in a JSON file.
 */
final class Flattening {
  /** Reads a JSON Lines file, flattening all of it. */
  interface JsonIntake {
    Batch read(Path file);
  }

  private record Leaf(String name, String sql, String type) {}

  private final Session session;
  private final Path scratch;
  private final Source source;
  private final JsonIntake json;
  private final List<Leaf> leaves = new ArrayList<>();
  private final StringBuilder joins = new StringBuilder();

  Flattening(Session session, Path scratch, Source source, JsonIntake json) {
    this.session = session;
    this.scratch = scratch;
    this.source = source;
    this.json = json;
  }

  Batch apply(Batch batch, List<String> names) throws IOException {
    Set<String> wanted = names.stream().map(Columns::folded).collect(toSet());
    String rows = "(" + batch.fetched(session.job()).select() + ") AS whole";
    List<Leaf> candidates = new ArrayList<>();
    List<Leaf> unnested = new ArrayList<>();
    for (int i = 0; i < batch.columns().size(); i++) {
      Column column = batch.columns().get(i);
      Leaf leaf = new Leaf(column.name(), "whole.v" + i, column.type());
      List<Leaf> own =
          wanted.isEmpty() || wanted.contains(Columns.folded(column.name()))
              ? fields(leaf)
              : List.of();
      own.stream()
          .filter(field -> Set.of(Sql.TEXT, "JSON").contains(field.type()))
          .forEach(candidates::add);
      unnested.addAll(own.isEmpty() ? List.of(leaf) : own);
    }
    Set<Leaf> objects = holdingObjects(candidates, rows);
    for (Leaf leaf : unnested) {
      if (objects.contains(leaf)) {
        addKeys(leaf, rows, batch.rows());
      } else {
        leaves.add(leaf);
      }
    }
    return flat(batch, rows);
  }

  private List<Leaf> fields(Leaf leaf) {
    if (!leaf.type().startsWith("STRUCT(") || !leaf.type().endsWith(")")) {
      return List.of(leaf);
    }
    List<Column> fields = session.describe("SELECT unnest(CAST(NULL AS " + leaf.type() + "))");
    return fields.stream()
        .map(
            field ->
                new Leaf(
                    leaf.name() + "_" + field.name(),
                    leaf.sql() + "[" + Sql.text(field.name()) + "]",
                    field.type()))
        .flatMap(field -> fields(field).stream())
        .toList();
  }

  private Set<Leaf> holdingObjects(List<Leaf> candidates, String rows) {
    if (candidates.isEmpty()) {
      return Set.of();
    }
    String tests =
        candidates.stream()
            .map(leaf -> "bool_or(starts_with(ltrim(CAST(" + leaf.sql() + " AS VARCHAR)), '{'))")
            .collect(joining(", "));
    return session
        .query(
            "SELECT " + tests + " FROM " + rows,
            row ->
                IntStream.range(0, candidates.size())
                    .filter(row::flag)
                    .mapToObj(candidates::get)
                    .collect(toSet()))
        .getFirst();
  }

  private void addKeys(Leaf parent, String rows, long count) throws IOException {
    Path file = Files.createTempDirectory(scratch, "nested").resolve("values.jsonl");
    session.execute(
        "COPY (SELECT %s AS x FROM %s) TO %s (FORMAT json)"
            .formatted(
                Conversion.text(parent.sql(), parent.type()), rows, Sql.text(file.toString())));
    Batch keys = json.read(file);
    Files.delete(file);
    if (keys.rows() != count) {
      throw Failure.resource(
          "The files changed while " + parent.name() + " was flattened.", source.span());
    }
    String alias = "keys" + leaves.size();
    joins.append(" POSITIONAL JOIN (").append(keys.select()).append(") AS ").append(alias);
    for (int i = 0; i < keys.columns().size(); i++) {
      Column key = keys.columns().get(i);
      leaves.add(new Leaf(parent.name() + key.name().substring(1), alias + ".v" + i, key.type()));
    }
  }

  private Batch flat(Batch batch, String rows) {
    Columns names = new Columns(source.declared());
    names.place(leaves.stream().map(Leaf::name).toList(), 0);
    List<Column> columns = new ArrayList<>();
    StringBuilder select = new StringBuilder("SELECT ");
    for (Leaf leaf : leaves) {
      select.append(leaf.sql()).append(" AS v").append(columns.size()).append(", ");
      columns.add(new Column(names.names().get(columns.size()), leaf.type()));
    }
    return new Batch(
        batch.files(),
        List.copyOf(columns),
        batch.rows(),
        select + "whole.file AS file FROM " + rows + joins,
        Optional.empty(),
        // The keys of JSON text are joined from a spool.
        batch.isColumnar() && joins.isEmpty(),
        batch.origins(),
        batch.malformed(),
        batch.malformedSelect(),
        batch.detections(),
        batch.notes(),
        batch.parts());
  }
}
