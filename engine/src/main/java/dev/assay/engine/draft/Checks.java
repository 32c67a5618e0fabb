package dev.assay.engine.draft;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** The model and the rules of a stage that is being written, line by line. */
public final class Checks {
  public final List<String> key = new ArrayList<>();
  private final List<String> fields = new ArrayList<>();
  private final List<String> rowRules = new ArrayList<>();
  private final List<String> datasetRules = new ArrayList<>();

  /** {@code remarks} stand above the field, as comments. */
  public void field(Inline field, List<String> remarks) {
    add(fields, field, remarks);
  }

  public void rowRule(Inline rule, List<String> remarks) {
    add(rowRules, rule, remarks);
  }

  public void datasetRule(Inline rule, List<String> remarks) {
    add(datasetRules, rule, remarks);
  }

  /** The keys {@code primary_key}, {@code model} and {@code quality}. */
  public String yaml() {
    return (key.isEmpty() ? "" : "primary_key: " + Inline.list(key) + "\n")
        + (fields.isEmpty() ? "" : "model:\n" + list("fields", fields))
        + "quality:\n"
        + list("row_rules", rowRules)
        + (datasetRules.isEmpty() ? "" : list("dataset_rules", datasetRules));
  }

  private static void add(List<String> lines, Inline entry, List<String> remarks) {
    remarks.stream().map(Inline::comment).forEach(lines::add);
    lines.add("- " + entry);
  }

  private static String list(String name, List<String> lines) {
    return "  "
        + name
        + ":\n"
        + lines.stream().map(line -> "    " + line + "\n").collect(joining());
  }
}
