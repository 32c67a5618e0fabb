package dev.assay.engine.expr;

import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.Reading;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column that contract SQL reads.
 *
 * @param own whether it is of the stage's rows, and not of a link, which may read the same file
 * @param reading what its text is read as; null where it is taken as it stands
 * @param value what the SQL sees of it
 * @param matched whether it is only searched for an equal value, which an unreadable one never is
 */
public record Use(
    Slot slot, Table table, boolean own, @Nullable Reading reading, Term value, boolean matched) {
  Use asMatched() {
    return new Use(slot, table, own, reading, value, true);
  }

  /** The original text in the rows where it cannot be read that way. */
  public Optional<Term> unreadable() {
    return reading == null ? Optional.empty() : Conversion.unreadable(slot.term(), value);
  }
}
