package dev.assay.app.cli;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.examples.JUnitXml;
import dev.assay.engine.examples.TestResult;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.run.Report;
import dev.assay.engine.write.Export;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ArrayNode;

/** {@code assay test}. */
@Command(name = "test", description = "Runs the contract's tests, which need no source file.")
final class TestCommand extends ContractCommand {

  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Also write the results as JUnit XML.")
  private @Nullable Path junit;

  TestCommand(Map<String, String> variables, Output output) {
    super(variables, output);
  }

  @Override
  public Integer call() {
    return withPlan(this::perform);
  }

  private int perform(Plan plan) {
    List<TestResult> results =
        Foreground.run(output, job -> TestResult.of(plan, options.stage, variables, job));
    if (junit != null) {
      Export.write(
          plan,
          junit,
          Export.text(JUnitXml.of(String.valueOf(options.contract.getFileName()), results)));
    }
    return output.report(
        options.contract,
        report(results),
        lines(results),
        keys -> fill(keys.putArray("tests"), results));
  }

  private static Report report(List<TestResult> results) {
    List<Diagnostic> diagnostics =
        results.isEmpty()
            ? List.of(Diagnostic.warning("The contract has no tests.", Span.NONE))
            : results.stream()
                .filter(result -> !result.passed())
                .map(
                    result ->
                        Diagnostic.error(
                            "The test \"" + result.name() + "\" failed. " + result.message(),
                            result.span()))
                .toList();
    Failure.Kind fault =
        results.stream()
            .map(TestResult::fault)
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElse(null);
    return new Report(null, fault, diagnostics, List.of());
  }

  private static List<String> lines(List<TestResult> results) {
    long passed = results.stream().filter(TestResult::passed).count();
    return Stream.concat(
            results.stream()
                .map(result -> (result.passed() ? "passed  " : "FAILED  ") + result.name()),
            Stream.of(passed + " passed, " + (results.size() - passed) + " failed"))
        .toList();
  }

  private static void fill(ArrayNode tests, List<TestResult> results) {
    results.forEach(
        result ->
            tests
                .addObject()
                .put("name", result.name())
                .put("passed", result.passed())
                .put("message", result.message()));
  }
}
