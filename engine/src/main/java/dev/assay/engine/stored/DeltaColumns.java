package dev.assay.engine.stored;

import dev.assay.engine.core.Span;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.storage.Lake;
import dev.assay.engine.types.StoredType;
import java.util.List;
import java.util.Optional;

/** Gives new rows the names and types in which a Delta table will hold them. */
final class DeltaColumns {
  private DeltaColumns() {}

  /**
   * Other programs rely on a table's schema, and some find a column in its files only by the very
   * same letters. So a column keeps its spelling, and its type unless the model asks for another
   * kind of value.
   */
  static Table conformed(Table rows, Optional<Table> old, Span blame, List<Guard> guards) {
    return rows.map(
        slot -> {
          Optional<Slot> stored = old.flatMap(table -> table.find(slot.name()));
          String storable = Lake.load(blame).storable(slot.term().type());
          String wanted =
              stored
                  .map(column -> column.term().type())
                  .filter(
                      type -> !slot.masked() && (slot.field() == null || areAlike(type, storable)))
                  .orElse(storable);
          return retyped(slot, rows, wanted, blame, guards).named(stored.orElse(slot).name());
        });
  }

  private static Slot retyped(
      Slot slot, Table rows, String wanted, Span blame, List<Guard> guards) {
    if (wanted.equals(slot.term().type())) {
      return slot;
    }
    if (wanted.equals(Sql.TEXT)) {
      return slot.holding(Stack.asText(slot.term()));
    }
    String advice =
        "The Delta table's column %s is %s, which cannot hold \"%%s\". Declare its type in the model, or quarantine such rows by a rule."
            .formatted(slot.name(), wanted);
    return Retyping.of(slot, rows, wanted, advice, blame, guards);
  }

  /** A model has no word for a narrower number, and takes a time without a zone as UTC. */
  private static boolean areAlike(String one, String other) {
    StoredType.Family family = StoredType.of(one).family();
    return switch (family) {
      case WHOLE, FLOATING -> family == StoredType.of(other).family();
      case TIMESTAMP, INSTANT -> other.startsWith("TIMESTAMP");
      default -> false;
    };
  }
}
