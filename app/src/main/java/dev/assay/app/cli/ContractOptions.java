package dev.assay.app.cli;

import dev.assay.engine.core.Failure;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.run.Report;
import dev.assay.engine.trust.Secrets;
import dev.assay.engine.yaml.Yaml;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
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

  /** The exit status of some work on the contract's plan. A failure on the way is reported. */
  int withPlan(Map<String, String> variables, Output output, ToIntFunction<Plan> work) {
    Secrets secrets = Secrets.NONE;
    try {
      Plan plan = new Planner(variables).plan(contract, Yaml.read(contract), selection());
      secrets = plan.secrets();
      return work.applyAsInt(plan);
    } catch (Failure failure) {
      return output.report(contract, Report.of(secrets.hide(failure)));
    }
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
