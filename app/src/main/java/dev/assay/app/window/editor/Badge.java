package dev.assay.app.window.editor;

import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.model.Browsing;
import dev.assay.app.window.model.Effect;
import dev.assay.app.window.model.Evaluated;
import dev.assay.app.window.model.Words;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.core.Span;
import dev.assay.engine.inspect.Point;
import dev.assay.engine.inspect.Subset;
import dev.assay.engine.plan.Label;
import dev.assay.engine.tally.MeasureResult;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.tally.RuleResult;
import dev.assay.engine.tally.StopResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A live result at the right edge of the line on which {@code span} starts. */
record Badge(Span span, String text, Tone tone, String help, Runnable open) {

  /** One for each rule, step and dataset rule, and one for the source. */
  static List<Badge> of(Evaluated in, Workspace workspace) {
    Browsing browsing = workspace.browsing();
    Outcome outcome = in.outcome();
    List<Badge> badges = new ArrayList<>();
    for (RuleResult rule : outcome.rules()) {
      badges.add(
          of(rule, in.isSample(), () -> browsing.openRule(rule.label().name(), Subset.Share.ALL)));
    }
    for (MeasureResult measure : outcome.measures()) {
      badges.add(of(measure, () -> browsing.open(Subset.Whole.GOOD)));
    }
    for (StopResult stop : outcome.stops()) {
      in.pointOf(stop).flatMap(point -> of(stop, point, outcome, browsing)).ifPresent(badges::add);
    }
    return badges;
  }

  private static Badge of(RuleResult rule, boolean sample, Runnable open) {
    String name = rule.label().name();
    Span span = rule.label().span();
    Tone tone = Words.tone(rule);
    if (!rule.evaluable()) {
      String help = name + " cannot be evaluated, so no row is judged by it.";
      return new Badge(span, Words.BROKEN, tone, help, open);
    }
    if (rule.failed() == 0) {
      String help = name + (sample ? ": not counted yet" : ": every row passes");
      return new Badge(span, sample ? "…" : "✓", tone, help, open);
    }
    String kept = rule.label().stops() ? "" : ", which are kept";
    String help = name + ": " + Figures.count(rule.failed(), "failing row") + kept;
    return new Badge(span, Figures.count(rule.failed()) + (sample ? "+" : ""), tone, help, open);
  }

  private static Badge of(MeasureResult measure, Runnable open) {
    String text = !measure.evaluable() ? Words.BROKEN : measure.passed() ? "✓" : "fails";
    Label label = measure.rule().label();
    return new Badge(
        label.span(), text, Words.tone(measure), label.name() + ": " + measure.verdict(), open);
  }

  private static Optional<Badge> of(
      StopResult stop, Point point, Outcome outcome, Browsing browsing) {
    Effect effect = Effect.of(stop, point, outcome);
    return switch (stop.stop().kind()) {
      case SOURCE, STEP ->
          Optional.of(
              new Badge(
                  point.span(),
                  effect.figure(),
                  effect.tone(),
                  effect.help(),
                  () -> browsing.open(effect.rows())));
      case TYPES, RULES -> Optional.empty();
    };
  }
}
