package dev.assay.app.cli;

import dev.assay.engine.core.Failure;
import dev.assay.engine.diff.Comparison;
import dev.assay.engine.inspect.Difference;
import dev.assay.engine.run.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code assay diff}. */
@Command(
    name = "diff",
    description =
        "Shows the rows that a change newly quarantines, releases or alters. Writes nothing.")
final class DiffCommand implements Callable<Integer> {
  private final Map<String, String> variables;
  private final Output output;

  @Parameters(index = "0", paramLabel = "OLD", description = "The contract as it was.")
  private Path old = Path.of("");

  @Parameters(index = "1", paramLabel = "NEW", description = "The contract as it is to be.")
  private Path changed = Path.of("");

  @Mixin private final StageOptions options = new StageOptions();

  @Option(names = "--markdown", description = "Print Markdown, for a pull request.")
  private boolean markdown;

  DiffCommand(Map<String, String> variables, Output output) {
    this.variables = variables;
    this.output = output;
  }

  @Override
  public Integer call() {
    try {
      List<Comparison> stages =
          Foreground.run(
              output, job -> Comparison.of(old, changed, options.selection(), variables, job));

      return output.report(
          changed,
          Warnings.of(stages.stream().flatMap(each -> each.obstacle().stream())),
          new DiffText(markdown).lines(stages),
          keys -> stages.forEach(each -> fill(keys.withArrayProperty("stages").addObject(), each)));
    } catch (Failure failure) {
      return output.report(changed, Report.of(failure));
    }
  }

  private static void fill(ObjectNode json, Comparison stage) {
    ObjectNode counts = json.put("stage", stage.stage()).putObject("counts");
    Stream.of("newly_quarantined", "released", "changed").forEach(counts::putNull);
    counts.put("good", stage.after().good()).put("quarantined", stage.after().quarantined());
    stage
        .difference()
        .ifPresent(
            difference -> {
              fill(json, "newly_quarantined", difference.quarantined());
              fill(json, "released", difference.released());
              fill(json, "changed", difference.changed());
              counts.put("removed", difference.removed()).put("restored", difference.restored());
              difference.addedColumns().forEach(json.putArray("added_columns")::add);
              difference.droppedColumns().forEach(json.putArray("dropped_columns")::add);
            });
  }

  private static void fill(ObjectNode json, String name, Difference.Part part) {
    json.withObjectProperty("counts").put(name, part.rows());
    ArrayNode causes = json.putArray(name);
    for (Difference.Cause cause : part.causes()) {
      ArrayNode examples =
          causes
              .addObject()
              .put("name", cause.name())
              .put("rows", cause.rows())
              .putArray("examples");
      cause.examples().forEach(example -> examples.add(DiffText.of(example)));
    }
  }
}
