package dev.assay.engine.run;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.bind.Mode;
import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Span;
import dev.assay.engine.intake.Source;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import java.util.List;
import java.util.Optional;

/** Says what a request means for each stage. */
record Modes(Plan plan, RunRequest request) {
  Mode of(Stage stage) {
    Mode asked = request.mode();
    Target target = stage.target();
    String chosen = request.selection().stage();
    if (target == null || (chosen != null && !chosen.equals(stage.name()))) {
      return Mode.NEXT;
    }
    if (asked.rechecks()
        || (!asked.equals(Mode.NEXT)
            && mayReplace(stage, target)
            && (asked.window().isOpen() || target.dateColumn() != null))) {
      return asked;
    }
    boolean repeats = target.strategy() == Target.Strategy.APPEND && !stage.loading().incremental();
    return repeats && Ledger.of(target).isUnfinished(plan.text()) ? Mode.RESUME : Mode.NEXT;
  }

  /**
   * A history, or a target whose source is no other stage's target, may be the only copy of its
   * rows.
   */
  private boolean mayReplace(Stage stage, Target target) {
    Source source = stage.source();
    return request.selection().stage() != null
        || (target.strategy() != Target.Strategy.SCD2
            && source != null
            && !plan.writersOf(source).isEmpty());
  }

  /**
   * Why a rebuild or a window would touch none of these stages, if so. Without its rebuild, a run
   * is still worth making.
   */
  Optional<Diagnostic> problem(List<Stage> stages) {
    Mode asked = request.mode();
    if (asked.equals(Mode.NEXT)
        || stages.isEmpty()
        || stages.stream().anyMatch(stage -> stage.target() == null || of(stage).equals(asked))) {
      return Optional.empty();
    }
    String advice =
        "The target may be the only copy of its rows. To replace them, name the stage: --stage "
            + stages.getLast().name()
            + ".";
    if (asked.window().isOpen()) {
      return Optional.of(Diagnostic.warning("Nothing is rebuilt. " + advice, Span.NONE));
    }
    boolean dated =
        stages.stream().anyMatch(stage -> requireNonNull(stage.target()).dateColumn() != null);
    return Optional.of(
        Diagnostic.error(
            dated
                ? advice
                : "To load some days anew, name their column in materialization.reprocess_date_column.",
            Span.NONE));
  }
}
