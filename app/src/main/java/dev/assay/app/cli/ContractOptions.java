package dev.assay.app.cli;

import dev.assay.engine.core.Failure;
import dev.assay.engine.language.Selection;
import dev.assay.engine.run.Report;
import dev.assay.engine.yaml.Yaml;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What every command takes. */
final class ContractOptions {
  @Parameters(paramLabel = "CONTRACT", description = "The contract's YAML file.")
  Path contract = Path.of("");

  @Option(names = "--stage", paramLabel = "NAME", description = "Only this stage.")
  @Nullable String stage;

  @Option(
      names = "--env",
      paramLabel = "NAME",
      description = "An entry of environments; else LAKELOGIC_ENV.")
  @Nullable String environment;

  // Output has seen it already, since even a wrong call must answer in JSON.
  @Option(names = "--json", description = "Print one JSON object on one line.")
  boolean json;

  Selection selection() {
    return Selection.of(stage, environment);
  }

  /** The report of some work on the contract's text, or of why it cannot be read. */
  Report withText(Function<String, Report> work) {
    try {
      return work.apply(Yaml.read(contract));
    } catch (Failure failure) {
      return Report.of(failure);
    }
  }
}
