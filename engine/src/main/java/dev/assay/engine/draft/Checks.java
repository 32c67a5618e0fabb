package dev.assay.engine.draft;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.edit.Piece;
import dev.assay.engine.edit.Quoting;
import java.util.ArrayList;
import java.util.List;

/** The model and the rules of a stage that is being written. */
public final class Checks {
  /** {@code remarks} stand above the keys, as comments. */
  private record Entry(Piece.Pairs keys, List<String> remarks) {
    String lines(int column) {
      return remarks.stream().map(remark -> Quoting.comment(remark, column)).collect(joining())
          + new Piece.Items(List.of(keys)).lines(column);
    }
  }

  public final List<String> key = new ArrayList<>();
  private final List<Entry> fields = new ArrayList<>();
  private final List<Entry> rowRules = new ArrayList<>();
  private final List<Entry> datasetRules = new ArrayList<>();

  public void field(Piece.Pairs field, List<String> remarks) {
    fields.add(new Entry(field, remarks));
  }

  public void rowRule(Piece.Pairs rule, List<String> remarks) {
    rowRules.add(new Entry(rule, remarks));
  }

  public void datasetRule(Piece.Pairs rule, List<String> remarks) {
    datasetRules.add(new Entry(rule, remarks));
  }

  /** The keys {@code primary_key}, {@code model} and {@code quality}, at {@code column}. */
  public String lines(int column) {
    return (key.isEmpty() ? "" : Piece.pairs().and("primary_key", Piece.list(key)).lines(column))
        + (fields.isEmpty() ? "" : "model:".indent(column) + list("fields", fields, column + 2))
        + "quality:".indent(column)
        + list("row_rules", rowRules, column + 2)
        + (datasetRules.isEmpty() ? "" : list("dataset_rules", datasetRules, column + 2));
  }

  boolean hasPersonalField() {
    return fields.stream().anyMatch(field -> field.keys().entries().containsKey("pii"));
  }

  private static String list(String name, List<Entry> entries, int column) {
    return (name + ":").indent(column)
        + entries.stream().map(entry -> entry.lines(column + 2)).collect(joining());
  }
}
