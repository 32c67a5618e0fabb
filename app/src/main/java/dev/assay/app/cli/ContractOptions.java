package dev.assay.app.cli;

import dev.assay.engine.core.Failure;
import dev.assay.engine.run.Report;
import dev.assay.engine.yaml.Yaml;
import java.nio.file.Path;
import java.util.function.Function;
import picocli.CommandLine.Parameters;

/** What a command on one contract takes. */
final class ContractOptions extends StageOptions {
  @Parameters(paramLabel = "CONTRACT", description = "The contract's YAML file.")
  Path contract = Path.of("");

  /** The report of some work on the contract's text, or of why it cannot be read. */
  Report withText(Function<String, Report> work) {
    try {
      return work.apply(Yaml.read(contract));
    } catch (Failure failure) {
      return Report.of(failure);
    }
  }
}
