package dev.assay.app.cli;

import dev.assay.engine.core.Failure;
import dev.assay.engine.language.Planner;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.run.Report;
import dev.assay.engine.trust.Secrets;
import dev.assay.engine.yaml.Yaml;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToIntFunction;
import picocli.CommandLine.Mixin;

/** A command that works on one contract. */
abstract class ContractCommand implements Callable<Integer> {
  final Map<String, String> variables;
  final Output output;

  @Mixin final ContractOptions options = new ContractOptions();

  /** {@code variables} are the process's environment. */
  ContractCommand(Map<String, String> variables, Output output) {
    this.variables = variables;
    this.output = output;
  }

  /** The exit status of some work on the contract's plan. A failure on the way is reported. */
  int withPlan(ToIntFunction<Plan> work) {
    Secrets secrets = Secrets.NONE;
    try {
      Plan plan =
          new Planner(variables)
              .plan(options.contract, Yaml.read(options.contract), options.selection());
      secrets = plan.secrets();
      return work.applyAsInt(plan);
    } catch (Failure failure) {
      return output.report(options.contract, Report.of(secrets.hide(failure)));
    }
  }
}
