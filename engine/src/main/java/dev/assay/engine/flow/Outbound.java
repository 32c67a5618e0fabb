package dev.assay.engine.flow;

import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;

/** What happens to rows that leave a stage by another way than its target: masks and lineage. */
public interface Outbound {
  /** The rows of a split or of any other point of the stage, as they may be stored. */
  Table prepare(Table rows);

  /** Rows of an earlier run, with the masks that the contract has gained since. */
  Table maskStored(Table rows);

  /** Whether a column's values must not show in a message or beside a quarantined row. */
  boolean hides(Slot column);

  /** The original text of a column's unreadable values, as it may be stored. */
  Term original(Slot column, Term text);
}
