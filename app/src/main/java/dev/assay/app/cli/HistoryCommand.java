package dev.assay.app.cli;

import dev.assay.engine.core.Numerals;
import dev.assay.engine.ledger.Entry;
import dev.assay.engine.ledger.Json;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.run.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import tools.jackson.databind.node.ArrayNode;

/** {@code assay history}. */
@Command(name = "history", description = "Lists the contract's past runs, oldest first.")
final class HistoryCommand extends ContractCommand {
  private static final String LINE = "%-19s  %-8s  %-12s %-9s %-9s %12s %12s %12s";

  HistoryCommand(Map<String, String> variables, Output output) {
    super(variables, output);
  }

  @Override
  public Integer call() {
    return withPlan(this::perform);
  }

  private int perform(Plan plan) {
    List<Entry> entries = Foreground.run(output, new History(plan, options.stage)::entries);
    return output.report(
        options.contract,
        Warnings.NONE,
        lines(entries),
        json -> {
          ArrayNode runs = json.putArray("runs");
          entries.forEach(entry -> runs.add(Json.tree(entry)));
        });
  }

  private static List<String> lines(List<Entry> entries) {
    if (entries.isEmpty()) {
      return List.of("The contract has not run yet.");
    }
    List<String> lines =
        new ArrayList<>(
            List.of(
                LINE.formatted(
                    "started (UTC)",
                    "run",
                    "stage",
                    "mode",
                    "status",
                    "read",
                    "good",
                    "quarantined")));
    for (Entry entry : entries) {
      lines.add(
          LINE.formatted(
              entry.started().substring(0, 19).replace('T', ' '),
              entry.runId().substring(0, 8),
              entry.stage(),
              entry.mode(),
              entry.status(),
              Numerals.count(entry.count("source")),
              Numerals.count(entry.count("good")),
              Numerals.count(entry.count("quarantined"))));
      Stream.concat(entry.message().lines(), entry.schemaChanges().stream())
          .forEach(line -> lines.add("    " + line));
    }
    return lines;
  }
}
