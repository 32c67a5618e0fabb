package dev.assay.app.window.rules;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Revising;
import dev.assay.app.window.model.Words;
import dev.assay.engine.core.Span;
import dev.assay.engine.plan.Bounds;
import dev.assay.engine.plan.DatasetRule;
import dev.assay.engine.tally.MeasureResult;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.RuleResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One line of the list.
 *
 * @param state words that stand in place of the bar; empty for a row rule that some rows fail
 * @param share the bar's length, from 0 to 1
 * @param result empty for a dataset rule
 */
record RuleLine(
    String name,
    Span span,
    Tone tone,
    String state,
    double share,
    Optional<RuleResult> result,
    String empty,
    long change,
    Optional<Choice> fix) {

  /**
   * The rules that need attention first. {@code empties} is by {@link #key}, as far as it is known.
   */
  static List<RuleLine> of(Evaluated in, Map<String, Long> empties, Revising revising) {
    Outcome outcome = in.outcome();
    double most =
        (double)
            Math.max(1, outcome.rules().stream().mapToLong(RuleResult::failed).max().orElse(1));
    List<RuleLine> lines = new ArrayList<>();
    for (RuleResult rule : outcome.rules()) {
      Span span = rule.label().span();
      String passes = in.isSample() ? "not counted yet" : "✓ passes";
      lines.add(
          new RuleLine(
              rule.label().name(),
              span,
              Words.tone(rule),
              !rule.evaluable() ? Words.BROKEN : rule.failed() == 0 ? passes : "",
              (double) rule.failed() / most,
              Optional.of(rule),
              Optional.ofNullable(empties.get(key(rule))).map(Figures::count).orElse("…"),
              change(rule, in.snapshot().saved()),
              rule.evaluable() ? Optional.empty() : fixWithin(in, span, revising)));
    }
    for (MeasureResult measure : outcome.measures()) {
      Span span = measure.rule().label().span();
      lines.add(
          new RuleLine(
              measure.rule().label().name(),
              span,
              Words.tone(measure),
              !measure.evaluable()
                  ? Words.BROKEN
                  : (measure.passed() ? "✓ " : "✗ ") + againstBound(measure),
              0,
              Optional.empty(),
              "",
              0,
              fixWithin(in, span, revising)));
    }
    // Within each group the contract's order holds, so that lines do not jump with the counts.
    lines.sort(
        Comparator.comparing(
                (RuleLine line) -> line.tone == Tone.SUCCESS && line.result.isPresent())
            .thenComparingInt(line -> line.span.start()));
    return lines;
  }

  /** The same for as long as a rule has the same failing rows. */
  static String key(RuleResult rule) {
    return rule.label().name()
        + rule.checks().stream().map(check -> check.failures().key()).toList();
  }

  private static long change(RuleResult rule, @Nullable Outcome saved) {
    return saved == null || !rule.evaluable()
        ? 0
        : rule.failed() - saved.rule(rule.label().name()).map(RuleResult::failed).orElse(0L);
  }

  private static String againstBound(MeasureResult measure) {
    Bounds bounds = measure.rule().bounds();
    String value = measure.value();
    if (value == null || measure.rule().subject() == DatasetRule.Subject.REPEATS) {
      return measure.verdict();
    }
    return value
        + (bounds.isEmpty()
            ? ""
            : ", must be " + bounds.toString().replace("<=", "≤").replace(">=", "≥"));
  }

  private static Optional<Choice> fixWithin(Evaluated in, Span span, Revising revising) {
    return in.snapshot().diagnostics().stream()
        .filter(problem -> problem.file() == null && span.contains(problem.span().start()))
        .flatMap(problem -> revising.fixFor(in.text(), problem).stream())
        .findFirst();
  }

  // A list compares its old items with the new, and must not walk two flows to do so.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RuleLine line && name.equals(line.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
