package dev.assay.app.cli;

import dev.assay.engine.core.Numerals;
import dev.assay.engine.diff.Comparison;
import dev.assay.engine.inspect.Difference;
import dev.assay.engine.intake.Origin;
import java.util.ArrayList;
import java.util.List;

/** A comparison for a terminal, or as Markdown. */
record DiffText(boolean markdown) {
  List<String> lines(List<Comparison> stages) {
    List<String> lines = new ArrayList<>();
    for (Comparison stage : stages) {
      lines.add(markdown ? "### Stage " + literal(stage.stage()) : stage.stage());
      lines.add(
          item(0)
              + "good "
              + change(stage.before().good(), stage.after().good())
              + ", quarantined "
              + change(stage.before().quarantined(), stage.after().quarantined()));
      stage
          .difference()
          .ifPresentOrElse(
              difference -> add(lines, difference),
              () -> lines.add(item(0) + "not compared row by row"));
      lines.add("");
    }
    return lines;
  }

  static String of(Difference.Instance example) {
    Origin origin = example.origin();
    return (origin == null ? "" : origin.file().getFileName() + ":" + origin.line() + ": ")
        + example.text();
  }

  private void add(List<String> lines, Difference difference) {
    int before = lines.size();
    add(lines, difference.quarantined(), "newly quarantined", " by ");
    add(lines, difference.released(), "released", " from ");
    add(lines, difference.changed(), "changed", " in ");
    add(lines, new Difference.Part(difference.removed(), List.of()), "newly removed by a step", "");
    add(
        lines,
        new Difference.Part(difference.restored(), List.of()),
        "no longer removed by a step",
        "");
    difference
        .addedColumns()
        .forEach(column -> lines.add(item(0) + "new column " + literal(column)));
    difference
        .droppedColumns()
        .forEach(column -> lines.add(item(0) + "dropped column " + literal(column)));
    if (lines.size() == before) {
      lines.add(item(0) + "no row is affected");
    }
  }

  private void add(List<String> lines, Difference.Part part, String what, String by) {
    if (part.rows() > 0) {
      String stress = markdown ? "**" : "";
      lines.add(item(0) + stress + Numerals.count(part.rows(), "row") + " " + what + stress);
    }
    for (Difference.Cause cause : part.causes()) {
      lines.add(item(1) + Numerals.count(cause.rows()) + by + literal(cause.name()));
      cause.examples().forEach(example -> lines.add(item(2) + literal(of(example))));
    }
  }

  private String item(int depth) {
    return "  ".repeat(depth) + (markdown ? "- " : "  ");
  }

  /** In a code span, whose fence no run of backticks in the text can close. */
  private String literal(String text) {
    String fence = "`";
    while (text.contains(fence)) {
      fence += "`";
    }
    String space = fence.length() > 1 ? " " : "";
    return markdown ? fence + space + text + space + fence : text;
  }

  private static String change(long before, long after) {
    return Numerals.count(before) + (before == after ? "" : " → " + Numerals.count(after));
  }
}
