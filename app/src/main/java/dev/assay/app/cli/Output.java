package dev.assay.app.cli;

import dev.assay.engine.core.Job;
import dev.assay.engine.run.Report;
import dev.assay.engine.trust.Secrets;
import java.io.Console;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Where a command's results go: as JSON for scripts, or as text for people. */
final class Output {
  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean json;
  private final Secrets secrets;
  private volatile int progressWidth;

  Output(PrintWriter out, PrintWriter err, boolean json, Secrets secrets) {
    this.secrets = secrets;
    this.out = out;
    this.err = err;
    this.json = json;
  }

  /**
   * Prints a report, and gives its exit status. {@code contract} is null where the call named none.
   */
  int report(@Nullable Path contract, Report report) {
    return print(contract, report, err, _ -> {});
  }

  /**
   * For a command with a result of its own, which it gives as lines and as more keys of the JSON.
   */
  int report(Path contract, Report report, List<String> lines, Consumer<ObjectNode> keys) {
    if (!json) {
      lines.forEach(line -> out.println(TextReport.printable(line)));
    }
    return print(contract, report, err, keys);
  }

  /** The diagnostics of a check are its result, and so go to standard output. */
  int findings(Path contract, Report report) {
    if (!json && report.diagnostics().isEmpty()) {
      out.println(contract + ": no problems");
    }
    return print(contract, report, out, _ -> {});
  }

  private synchronized int print(
      @Nullable Path contract, Report whole, PrintWriter messages, Consumer<ObjectNode> keys) {
    Report report =
        new Report(
            whole.runId(),
            whole.failure(),
            whole.diagnostics().stream().map(secrets::hide).toList(),
            whole.stages());
    if (json) {
      ObjectNode object = JsonReport.of(contract, report);
      keys.accept(object);
      out.println(object);
    } else {
      report.stages().forEach(stage -> out.println(TextReport.of(stage)));
      report
          .diagnostics()
          .forEach(diagnostic -> messages.println(TextReport.of(contract, diagnostic)));
    }
    return report.failure() == null
        ? 0
        : switch (report.failure()) {
          case DATA -> 1;
          case CONTRACT -> 2;
          case RESOURCE -> 3;
        };
  }

  /** Whether whoever read the output has gone. */
  boolean isClosed() {
    return out.checkError();
  }

  boolean showsProgress() {
    return !json && Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
  }

  void progress(Job.Progress progress) {
    if (progress.activity().isEmpty()) {
      return;
    }
    overwrite(
        progress.activity()
            + (progress.fraction() < 0 ? "" : " " + Math.round(progress.fraction() * 100) + "%"));
  }

  void endProgress() {
    if (progressWidth > 0) {
      overwrite("");
    }
  }

  /** With spaces, as the classic Windows console prints escape sequences as they are. */
  private void overwrite(String line) {
    err.print("\r" + " ".repeat(progressWidth) + "\r" + line);
    err.flush();
    progressWidth = line.length();
  }
}
