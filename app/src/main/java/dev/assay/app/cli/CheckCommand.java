package dev.assay.app.cli;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.eval.Engine;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.Runner;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code assay check}. */
@Command(
    name = "check",
    description = "Reports what is wrong with the contract, held against its data's columns.")
final class CheckCommand extends ContractCommand {

  @Mixin private final EngineOption engine = new EngineOption();

  CheckCommand(Map<String, String> variables, Output output) {
    super(variables, output);
  }

  @Override
  public Integer call() {
    List<Diagnostic> notes = Engine.notes(engine.in(variables));
    Report report =
        options.withText(
            text ->
                Foreground.run(
                    output,
                    job ->
                        new Runner(engine.in(variables))
                            .check(options.contract, text, options.selection(), job)));
    return output.findings(options.contract, report.with(notes));
  }
}
