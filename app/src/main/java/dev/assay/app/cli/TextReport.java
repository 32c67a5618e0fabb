package dev.assay.app.cli;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.run.StageReport;
import dev.assay.engine.storage.Mirror;
import dev.assay.engine.tally.Counts;
import dev.assay.engine.tally.MeasureResult;
import dev.assay.engine.tally.RuleResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report for people. */
final class TextReport {
  private TextReport() {}

  static String of(@Nullable Path contract, Diagnostic diagnostic) {
    Path file = diagnostic.file() == null ? contract : diagnostic.file();
    String place =
        file == null
            ? "assay"
            : shown(file) + ":" + diagnostic.span().line() + ":" + diagnostic.span().column();
    return place
        + ": "
        + (diagnostic.isError() ? "" : diagnostic.severity().word() + ": ")
        + printable(diagnostic.message());
  }

  static String of(StageReport stage) {
    Counts counts = stage.counts();
    List<String> lines = new ArrayList<>(List.of(printable(stage.stage())));
    lines.add(row(counts.source(), "read"));
    Stream.of(
            Map.entry("malformed" + to(stage.malformed(), stage), counts.malformed()),
            Map.entry("duplicates", counts.deduplicated()),
            Map.entry("filtered", counts.filtered()),
            Map.entry(
                counts.reshaped() < 0 ? "fewer by reshaping" : "more by reshaping",
                Math.abs(counts.reshaped())),
            Map.entry("quarantined" + to(stage.quarantine(), stage), counts.quarantined()))
        .filter(count -> count.getValue() != 0)
        .forEach(count -> lines.add(row(count.getValue(), count.getKey())));
    for (RuleResult rule : stage.rules()) {
      String name =
          printable(rule.label().name())
              + (rule.label().stops() ? "" : " (" + rule.label().severity().word() + ")");
      if (!rule.evaluable()) {
        lines.add("%14s  %s cannot be evaluated".formatted("", name));
      } else if (rule.failed() > 0) {
        lines.add(String.format(Locale.ROOT, "%14s  %,d fail %s", "", rule.failed(), name));
      }
    }
    lines.add(row(counts.good(), "good" + to(stage.target(), stage)));
    for (MeasureResult measure : stage.measures()) {
      lines.add(
          "%12s  %s: %s"
              .formatted(
                  measure.passed() ? "passed" : "FAILED",
                  printable(measure.rule().label().name()),
                  printable(measure.verdict())));
    }
    return String.join(System.lineSeparator(), lines);
  }

  private static String row(long count, String what) {
    return String.format(Locale.ROOT, "%,12d  %s", count, what);
  }

  private static String to(@Nullable Path file, StageReport stage) {
    return file == null || !stage.written() ? "" : " -> " + shown(file);
  }

  private static String shown(Path file) {
    String name = Mirror.nameOf(file);
    Path here = Path.of("").toAbsolutePath();
    return file.startsWith(here) && !name.startsWith(Mirror.SCHEME)
        ? here.relativize(file).toString()
        : name;
  }

  // Names and values come from files, and must not steer the terminal.
  static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }
}
