package dev.assay.app.window.model;

import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Tone;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Span;
import dev.assay.engine.inspect.Fate;
import dev.assay.engine.inspect.Point;
import dev.assay.engine.inspect.Subset;
import dev.assay.engine.intake.Origin;
import dev.assay.engine.tally.MeasureResult;
import dev.assay.engine.tally.RuleResult;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How the window names things that several panes speak of. */
public final class Words {
  public static final String BROKEN = "cannot evaluate";

  private Words() {}

  /** As in "line 204", or "row 204" in a file that has no lines. */
  public static String line(Origin origin) {
    return (origin.textual() ? "line " : "row ") + Figures.count(origin.line());
  }

  public static String place(@Nullable Origin origin) {
    return origin == null ? "Made by a query" : origin.file().getFileName() + ", " + line(origin);
  }

  /** A diagnostic with its place. */
  public static String problem(Diagnostic problem) {
    Path file = problem.file();
    String line = problem.span().line() + ": ";
    return (file != null
            ? (problem.message().startsWith("Cannot read " + file.getFileName())
                ? ""
                : file.getFileName() + ", line " + line)
            : problem.span().equals(Span.NONE) ? "" : "Line " + line)
        + problem.message();
  }

  public static String fate(Fate fate) {
    return switch (fate) {
      case GOOD -> "Good";
      case QUARANTINED -> "Quarantined";
      case DEDUPLICATED -> "Duplicate";
      case FILTERED -> "Filtered out";
      case MALFORMED -> "Malformed";
      case ONWARD -> "Goes on";
      case UNKNOWN -> "Not fully judged";
    };
  }

  public static Tone tone(Fate fate) {
    return switch (fate) {
      case GOOD -> Tone.SUCCESS;
      case QUARANTINED, MALFORMED -> Tone.DANGER;
      case DEDUPLICATED, FILTERED -> Tone.ACCENT;
      case ONWARD, UNKNOWN -> Tone.NEUTRAL;
    };
  }

  public static Tone tone(RuleResult rule) {
    if (!rule.evaluable()) {
      return Tone.WARNING;
    }
    return rule.failed() == 0 ? Tone.SUCCESS : rule.label().stops() ? Tone.DANGER : Tone.WARNING;
  }

  public static Tone tone(MeasureResult measure) {
    return !measure.evaluable() ? Tone.WARNING : measure.passed() ? Tone.SUCCESS : Tone.DANGER;
  }

  public static String subset(Subset subset) {
    return switch (subset) {
      case Subset.Whole.ALL -> "All";
      case Subset.Whole.JUDGED -> "Reach the rules";
      case Subset.Whole.GOOD -> "Good";
      case Subset.Whole.QUARANTINED -> "Quarantined";
      case Subset.Whole.UNREADABLE -> "Unreadable";
      case Subset.Whole.MALFORMED -> "Malformed";
      case Subset.Whole.NEWLY_QUARANTINED -> "Newly quarantined";
      case Subset.Whole.RELEASED -> "Released";
      case Subset.Failing(String rule, Subset.Share share) ->
          switch (share) {
            case ALL -> "Fails " + rule;
            case ONLY -> "Fails only " + rule;
            case EMPTY -> "Empty for " + rule;
          };
      case Subset.At(Point.Id point, Subset.Part part) ->
          switch (part) {
            case STANDING -> "At " + point.title();
            case REMOVED -> "Removed by " + point.title();
            case CHANGED -> "Changed by " + point.title();
          };
    };
  }
}
