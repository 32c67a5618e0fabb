package dev.assay.engine.flow;

import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import java.util.List;

/**
 * A change in the number of rows, other than quarantine.
 *
 * @param key the terms that duplicates share; empty for other effects
 */
public record Movement(Effect effect, Table before, Rows after, List<Term> key) {
  /** The count that it goes under. */
  public enum Effect {
    DEDUPLICATED,
    FILTERED,
    RESHAPED
  }

  /** The rows that were taken out. A reshape takes out none: it makes others. */
  public Rows removed() {
    return effect == Effect.RESHAPED ? Rows.none(before.space()) : before.rows().minus(after);
  }
}
