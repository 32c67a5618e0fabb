package dev.assay.engine.bind;

import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.plan.Window;

/**
 * Which rows a stage is bound to.
 *
 * @param window the days to load anew, unless it is open
 */
public record Mode(Kind kind, Window window) {
  public static final Mode WHOLE = new Mode(Kind.WHOLE, Window.OPEN);
  public static final Mode NEXT = new Mode(Kind.NEXT, Window.OPEN);
  public static final Mode RESUME = new Mode(Kind.RESUME, Window.OPEN);
  public static final Mode REBUILD = new Mode(Kind.REBUILD, Window.OPEN);
  public static final Mode RECHECK = new Mode(Kind.RECHECK, Window.OPEN);
  public static final Mode RECHECK_POST = new Mode(Kind.RECHECK_POST, Window.OPEN);

  /** Where the rows come from. */
  public enum Kind {
    /** The whole source, to look at. Later stages still see what the next run would write. */
    WHOLE,
    /** What the next run would read. */
    NEXT,
    /** The same, or nothing where a run that was cut short has stored just these files. */
    RESUME,
    /** The whole source, in place of the target's rows. */
    REBUILD,
    /** Quarantined rows that stopped at the types or the rules after them. */
    RECHECK,
    /** Quarantined rows that had passed the post steps. */
    RECHECK_POST
  }

  public boolean rechecks() {
    return kind == Kind.RECHECK || kind == Kind.RECHECK_POST;
  }

  /** Whether the target keeps none of its rows. */
  public boolean replaces(Target target) {
    return kind == Kind.REBUILD
        || (target.strategy() == Target.Strategy.OVERWRITE && window.isOpen() && !rechecks());
  }

  /** With the window that the stage's own dates ask for, unless the caller gave one. */
  public Mode in(Stage stage) {
    boolean own =
        (kind == Kind.NEXT || kind == Kind.RESUME)
            && !stage.loading().bounds().isOpen()
            && window.isOpen()
            && !stage.loading().incremental()
            && stage.target() != null
            && stage.target().dateColumn() != null;
    return own ? new Mode(Kind.NEXT, stage.loading().bounds()) : this;
  }

  /** As the run log has it. */
  public String word() {
    return rechecks()
        ? "reprocess"
        : kind == Kind.REBUILD ? "rebuild" : window.isOpen() ? "run" : "window";
  }
}
