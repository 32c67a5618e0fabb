package dev.assay.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.core.Cancelled;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Nearest;
import dev.assay.engine.core.Span;
import dev.assay.engine.run.Report;
import dev.assay.engine.trust.Secrets;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The command {@code assay}, which opens the window unless a subcommand is given. */
@Command(
    name = "assay",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    description = "Checks data against a contract. Without a command, opens the workbench.",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:Done, with or without quarantined rows",
      "1:The data failed a gate, or a stored file is not intact",
      "2:The contract or the call is wrong",
      "3:A file or a resource failed"
    })
public final class Assay implements Callable<Integer> {
  private static final int INTERRUPTED = 130;

  private final Map<String, String> variables;
  private final Consumer<Optional<Path>> window;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "A contract or a data file to open.",
      scope = CommandLine.ScopeType.LOCAL)
  private @Nullable Path file;

  private List<String> commands = List.of();

  /** {@code window} opens the workbench, and returns when it is closed. */
  public Assay(Map<String, String> variables, Consumer<Optional<Path>> window) {
    this.variables = variables;
    this.window = window;
  }

  /** Gives the exit status. */
  public int execute(PrintWriter out, PrintWriter err, String... args) {
    Output output = new Output(out, err, List.of(args).contains("--json"), Secrets.in(variables));
    CommandLine line = new CommandLine(this);
    List<Object> all =
        List.of(
            new RunCommand(variables, output),
            new CheckCommand(variables, output),
            new WatchCommand(variables, output),
            new InitCommand(output),
            new TestCommand(variables, output),
            new DiffCommand(variables, output),
            new ExportCommand(variables, output),
            new HistoryCommand(variables, output),
            new VerifyCommand(variables, output));
    // Setting up a command takes a while, so a call that names one gets no other.
    List<Object> named =
        all.stream()
            .filter(
                command ->
                    args.length > 0
                        && command.getClass().getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    (named.isEmpty() ? all : named).forEach(line::addSubcommand);
    line.setExpandAtFiles(false)
        .setOut(out)
        .setErr(err)
        .setParameterExceptionHandler(
            (wrong, _) ->
                output.report(
                    null,
                    Report.of(
                        Failure.contract(wrong.getMessage() + ". See assay --help.", Span.NONE))))
        .setExecutionExceptionHandler(
            (thrown, _, _) ->
                thrown instanceof Cancelled
                    ? INTERRUPTED
                    : output.report(null, Report.of(Failure.of(thrown))));
    commands = List.copyOf(line.getSubcommands().keySet());
    line.getCommandSpec()
        .version(
            "Assay "
                + requireNonNullElse(
                    Assay.class.getPackage().getImplementationVersion(), "(not packaged)"));
    return line.execute(args);
  }

  @Override
  public Integer call() {
    if (file != null && !Files.exists(file)) {
      throw file.toString().matches("[a-z]+")
          ? new Failure(
              Failure.Kind.CONTRACT,
              Nearest.unknown("command", file.toString(), Span.NONE, commands))
          : Failure.resource("There is no file " + file + ".", Span.NONE);
    }
    window.accept(Optional.ofNullable(file));
    return 0;
  }
}
