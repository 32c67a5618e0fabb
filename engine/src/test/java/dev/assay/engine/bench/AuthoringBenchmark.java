package dev.assay.engine.bench;

import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Job;
import dev.assay.engine.draft.ColumnReview;
import dev.assay.engine.draft.Draft;
import dev.assay.engine.eval.Layout;
import dev.assay.engine.export.Exports;
import dev.assay.engine.inspect.Inspection;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.trial.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Times the profile against DuckDB's SUMMARIZE, and each export, on a CSV file and its draft. The
 * arguments are the file and the parts to time: summarize, profile, or an export's file name. One
 * that starts with "bad" gets the quarantined rows.
 */
public final class AuthoringBenchmark {
  private AuthoringBenchmark() {}

  public static void main(String[] args) throws IOException {
    Path data = Path.of(args[0]);
    Path folder = Files.createTempDirectory("assay-benchmark-");
    Path contract = folder.resolve("contract.yaml");
    try (Trial trial = new Trial(Map.of(), new Job())) {
      String text =
          timed("draft", () -> new Draft(data, contract, Map.of()).fromFirstRows(new Job()));
      Plan plan = new Planner(Map.of()).plan(contract, text, Selection.ALL);
      Outcome outcome =
          timed(
              "load and count",
              () -> trial.outcome(plan, Trial.stage(plan, null), Layout::forEditing));
      System.out.println(outcome.counts());
      Inspection in = new Inspection(trial.evaluator(), outcome.flow(), null);
      for (String part : List.of(args).subList(1, args.length)) {
        timed(part, () -> work(part, data, new Exports(in, plan), folder.resolve(part)));
      }
    } finally {
      Folders.discard(folder);
    }
  }

  private static Object work(String part, Path data, Exports exports, Path file) {
    Inspection in = exports.in();
    return switch (part) {
      case "summarize" ->
          in.evaluator()
              .session()
              .query("SUMMARIZE FROM read_csv(" + Sql.file(data) + ")", row -> row.string(0));
      case "profile" ->
          ColumnReview.columns(in.flow()).stream()
              .map(name -> timed("  " + name, () -> ColumnReview.of(in, name)))
              .toList();
      default -> part.startsWith("bad") ? exports.quarantined(file) : exports.good(file);
    };
  }

  private static <T> T timed(String what, Supplier<T> work) {
    long began = System.nanoTime();
    T result = work.get();
    System.out.printf(Locale.ROOT, "%-20s %6.2f s%n", what, (System.nanoTime() - began) / 1e9);
    return result;
  }
}
