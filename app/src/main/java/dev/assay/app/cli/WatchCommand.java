package dev.assay.app.cli;

import dev.assay.engine.core.Cancelled;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.live.Preview;
import dev.assay.engine.live.Request;
import dev.assay.engine.live.Snapshot;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.StageReport;
import dev.assay.engine.yaml.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

/** {@code assay watch}: the live path without a window. */
@Command(
    name = "watch",
    description =
        "Counts at the start and whenever the contract or its data is saved. Writes nothing.")
final class WatchCommand extends ContractCommand {
  // Polling works on every file system, also where change events come late or never.
  private static final Duration CONTRACT_POLL = Duration.ofMillis(2);
  private static final int POLLS_PER_LOOK_AT_DATA = 150;

  /** An editor that saves in place leaves the file empty for a moment. */
  private static final Duration EMPTY_GRACE = Duration.ofMillis(100);

  WatchCommand(Map<String, String> variables, Output output) {
    super(variables, output);
  }

  @Override
  public Integer call() {
    Report start = options.withText(_ -> Warnings.NONE);
    return output.report(
        options.contract, start.failure() == null ? Foreground.run(output, this::watch) : start);
  }

  private Report watch(Job job) {
    try (Preview preview = new Preview(variables, this::print)) {
      String seen = "";
      for (long polls = 1; !output.isClosed(); polls++) {
        job.check();
        String stamp = stamp();
        if (!stamp.equals(seen) || (polls % POLLS_PER_LOOK_AT_DATA == 0 && preview.dataChanged())) {
          if (options.contract.toFile().length() == 0) {
            Thread.sleep(EMPTY_GRACE);
            stamp = stamp();
          }
          seen = stamp;
          submit(preview);
        }
        Thread.sleep(CONTRACT_POLL);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    throw new Cancelled();
  }

  private void submit(Preview preview) {
    try {
      preview.submit(
          new Request(
              options.contract,
              Yaml.read(options.contract),
              options.stage,
              options.environment,
              options.stage == null,
              null));
    } catch (Failure failure) {
      output.report(options.contract, Report.of(failure));
    }
  }

  private String stamp() {
    try {
      BasicFileAttributes file = Files.readAttributes(options.contract, BasicFileAttributes.class);
      return file.lastModifiedTime() + " " + file.size() + " " + file.fileKey();
    } catch (IOException _) {
      return "gone";
    }
  }

  private void print(Snapshot snapshot) {
    if (!snapshot.isFinal()) {
      return;
    }
    Plan plan = snapshot.plan();
    if (options.stage != null && !plan.stages().isEmpty() && plan.stage(options.stage).isEmpty()) {
      output.report(
          options.contract,
          Report.of(Failure.contract(plan.unknownStage(options.stage), Span.NONE)));
      return;
    }
    boolean errors = snapshot.diagnostics().stream().anyMatch(Diagnostic::isError);
    Failure.Kind fault =
        !errors ? null : snapshot.isWhole() ? Failure.Kind.DATA : Failure.Kind.CONTRACT;
    List<StageReport> stages =
        snapshot.outcomes().stream().map(outcome -> StageReport.of(outcome, false)).toList();
    output.report(options.contract, new Report(null, fault, snapshot.diagnostics(), stages));
  }
}
