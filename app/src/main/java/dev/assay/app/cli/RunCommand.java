package dev.assay.app.cli;

import dev.assay.engine.bind.Mode;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Engine;
import dev.assay.engine.language.Selection;
import dev.assay.engine.plan.Window;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.RunRequest;
import dev.assay.engine.run.Runner;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code assay run}. */
@Command(name = "run", description = "Runs the contract's stages in dependency order.")
final class RunCommand extends ContractCommand {

  @Mixin private final EngineOption engine = new EngineOption();

  @Option(
      names = "--source",
      paramLabel = "PATH",
      description = "Read this instead, in the chosen stage or else the first.")
  private @Nullable String source;

  @Option(
      names = "--target",
      paramLabel = "PATH",
      description = "Write here instead, in the chosen stage or else the last.")
  private @Nullable Path target;

  @Option(names = "--dry-run", description = "Count, and write nothing.")
  private boolean dryRun;

  @Option(
      names = "--rebuild",
      description =
          "Replace targets from their whole source. A stage that reads raw files must be named with --stage.")
  private boolean rebuild;

  @Option(
      names = "--reprocess",
      description = "Check the active quarantined rows again, and store those that now pass.")
  private boolean reprocess;

  @Option(
      names = "--from",
      paramLabel = "DAY",
      description = "Load the days from this one anew, by reprocess_date_column.")
  private @Nullable String from;

  @Option(names = "--to", paramLabel = "DAY", description = "The last of those days.")
  private @Nullable String to;

  RunCommand(Map<String, String> variables, Output output) {
    super(variables, output);
  }

  @Override
  public Integer call() {
    List<Diagnostic> notes = Engine.notes(engine.in(variables));
    Selection selection = new Selection(options.stage, options.environment, source, target);
    Report report =
        options.withText(
            text ->
                Foreground.run(
                    output,
                    job ->
                        new Runner(engine.in(variables))
                            .run(
                                new RunRequest(options.contract, text, selection, dryRun, mode()),
                                job)));
    return output.report(options.contract, report.with(notes));
  }

  private Mode mode() {
    Window window = Window.of(from, to, Span.NONE);
    if (Stream.of(rebuild, reprocess, !window.isOpen()).filter(chosen -> chosen).count() > 1) {
      throw Failure.contract(
          "Choose one of --rebuild, --reprocess, and --from or --to.", Span.NONE);
    }
    return rebuild ? Mode.REBUILD : reprocess ? Mode.RECHECK : new Mode(Mode.Kind.NEXT, window);
  }
}
