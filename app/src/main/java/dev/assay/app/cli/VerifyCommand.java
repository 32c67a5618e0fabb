package dev.assay.app.cli;

import dev.assay.engine.core.Numerals;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.run.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

/** {@code assay verify}. */
@Command(
    name = "verify",
    description = "Names any stored file that was changed or removed since a run wrote it.")
final class VerifyCommand extends ContractCommand {

  VerifyCommand(Map<String, String> variables, Output output) {
    super(variables, output);
  }

  @Override
  public Integer call() {
    return withPlan(this::perform);
  }

  private int perform(Plan plan) {
    History.Findings findings = Foreground.run(output, new History(plan, options.stage)::verify);
    List<String> lines = new ArrayList<>();
    findings
        .files()
        .forEach(
            (stage, files) -> lines.add(stage + ": " + Numerals.count(files, "file") + " checked"));
    if (findings.report().failure() == null
        && findings.files().values().stream().anyMatch(files -> files > 0)) {
      lines.add("All are as they were written.");
    }
    return output.report(
        options.contract,
        findings.report(),
        lines,
        json -> findings.files().forEach(json.putObject("files_checked")::put));
  }
}
