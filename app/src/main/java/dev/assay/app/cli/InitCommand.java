package dev.assay.app.cli;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.draft.Draft;
import dev.assay.engine.odcs.OdcsImport;
import dev.assay.engine.odcs.Translation;
import dev.assay.engine.run.Report;
import dev.assay.engine.write.Export;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code assay init}. */
@Command(name = "init", description = "Drafts a contract from a data file, or from an ODCS file.")
final class InitCommand implements Callable<Integer> {
  private final Output output;

  @Parameters(paramLabel = "DATA", description = "CSV, JSON, Excel, Parquet or ODCS.")
  private Path data = Path.of("");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "CONTRACT",
      description = "The file to write; else one beside the data.")
  private @Nullable Path named;

  @Option(
      names = "--option",
      paramLabel = "KEY=VALUE",
      description = "One of source.options, such as encoding=windows-1252.")
  private Map<String, String> options = new LinkedHashMap<>();

  @Option(names = "--force", description = "Replace a contract that exists.")
  private boolean force;

  @Option(names = "--json", description = "Print one JSON object on one line.")
  boolean json;

  InitCommand(Output output) {
    this.output = output;
  }

  @Override
  public Integer call() {
    Path contract = named == null ? data.resolveSibling(Draft.stem(data) + ".yaml") : named;
    try {
      checkFree(contract);
      Translation draft = draft(contract);
      checkFree(contract);
      Export.write(contract, Export.text(draft.text()));
      return output.report(
          data,
          Warnings.of(draft),
          List.of("Wrote " + contract + ". Read it, then open it with: assay " + contract),
          keys -> keys.put("contract", contract.toAbsolutePath().normalize().toString()));
    } catch (Failure failure) {
      return output.report(data, Report.of(advised(failure, contract)));
    }
  }

  /** There is no contract yet whose options could be mended, so this names them as init's own. */
  private Failure advised(Failure failure, Path contract) {
    String advice =
        new Draft(data, contract, options)
            .mending(failure).stream()
                .flatMap(next -> next.options().entrySet().stream())
                .map(option -> " --option " + option)
                .collect(joining());
    if (advice.isEmpty()) {
      return failure;
    }
    Diagnostic said = failure.diagnostic();
    return new Failure(
        failure.kind(), said.withMessage(said.message() + " For init, that is" + advice));
  }

  private void checkFree(Path contract) {
    if (contract.toAbsolutePath().normalize().equals(data.toAbsolutePath().normalize())) {
      throw Failure.contract(
          "The contract would replace " + data + ". Name another file with -o.", Span.NONE);
    }
    if (!force && Files.exists(contract, LinkOption.NOFOLLOW_LINKS)) {
      throw Failure.contract(
          contract + " exists already. Name another file with -o, or replace it with --force.",
          Span.NONE);
    }
  }

  private Translation draft(Path contract) {
    return OdcsImport.of(data, contract)
        .orElseGet(
            () -> {
              if (data.toString().matches("(?i).*\\.ya?ml")) {
                throw Failure.contract(
                    "This is no ODCS file: it lacks kind: DataContract.", Span.NONE);
              }
              return new Translation(
                  Foreground.run(output, new Draft(data, contract, options)::fromAllRows),
                  List.of());
            });
  }
}
