package dev.assay.engine.stored;

import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.Reading;

/**
 * A stored entry's value under today's reading of its column.
 *
 * @param unreadable its text where it still cannot be read
 */
record Reread(Term value, Term unreadable) {
  static Reread of(Table stored, Slot column, Reading reading) {
    Term raw = Quarantine.rawOf(stored, column.name());
    Reread fromRaw = of(raw, reading);
    Reread fromValue = of(column.term(), reading);
    return new Reread(
        Quarantine.either(fromValue.value, fromRaw.value),
        Quarantine.either(fromRaw.unreadable, fromValue.unreadable));
  }

  private static Reread of(Term value, Reading reading) {
    Term converted = Conversion.convert(value, reading);
    return new Reread(
        converted, Conversion.unreadable(value, converted).orElse(Term.nothing(Sql.TEXT)));
  }
}
