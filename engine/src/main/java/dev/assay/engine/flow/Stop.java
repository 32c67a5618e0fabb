package dev.assay.engine.flow;

import dev.assay.engine.core.Span;
import dev.assay.engine.rel.Table;
import java.util.List;

/**
 * A point of a stage at which the rows can be looked at.
 *
 * @param title such as "deduplicate" or "Types"
 * @param together whether what it makes of a row depends on the other rows
 * @param evaluable false for a step that is left out because something is wrong with it
 */
public record Stop(
    Kind kind,
    String title,
    Span span,
    Table before,
    Table after,
    List<Movement> movements,
    List<Split> splits,
    boolean together,
    boolean evaluable) {

  /** What acts at the stop. */
  public enum Kind {
    SOURCE,
    STEP,
    TYPES,
    RULES
  }
}
