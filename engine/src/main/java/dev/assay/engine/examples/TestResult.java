package dev.assay.engine.examples;

import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.trial.Trial;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a test fared.
 *
 * @param problems why it failed, as sentences; none where it passed
 * @param fault DATA where an expectation was not met, else what kept it from running
 */
public record TestResult(
    String name, Span span, List<String> problems, Failure.@Nullable Kind fault, Duration took) {
  /** Runs a contract's tests, or with a {@code stage} just that one's. It writes only scratch. */
  public static List<TestResult> of(
      Plan plan, @Nullable String stage, Map<String, String> variables, Job job) {
    List<Example> examples = new ArrayList<>(Example.of(Trial.sound(plan)));
    if (stage != null) {
      String chosen = Trial.stage(plan, stage).name();
      String usual = Trial.stage(plan, null).name();
      examples.removeIf(example -> !chosen.equals(requireNonNullElse(example.stage(), usual)));
    }
    if (examples.isEmpty()) {
      return List.of();
    }
    try (Bench bench = new Bench(plan, variables, job)) {
      return examples.stream().map(example -> run(example, plan, bench)).toList();
    }
  }

  public boolean passed() {
    return fault == null;
  }

  public String message() {
    return String.join(" ", problems);
  }

  private static TestResult run(Example example, Plan plan, Bench bench) {
    long began = System.nanoTime();
    List<String> problems;
    Failure.Kind fault;
    try {
      if (example.rows().isEmpty()
          || example.rows().stream().anyMatch(row -> row.entries().isEmpty())) {
        throw Failure.contract("It needs rows, each with at least one column.", example.span());
      }
      problems =
          new Expectations(
                  example.expect(), bench.run(Trial.stage(plan, example.stage()), example.rows()))
              .unmet();
      fault = problems.isEmpty() ? null : Failure.Kind.DATA;
    } catch (Failure failure) {
      problems = List.of(failure.diagnostic().message());
      fault = failure.kind();
    }
    return new TestResult(
        example.name(),
        example.span(),
        problems,
        fault,
        Duration.ofNanos(System.nanoTime() - began));
  }
}
