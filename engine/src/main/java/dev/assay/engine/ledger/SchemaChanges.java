package dev.assay.engine.ledger;

import dev.assay.engine.sql.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Tells in words how a table's columns changed. */
final class SchemaChanges {
  private SchemaChanges() {}

  /** A first schema is no change. */
  static List<String> between(List<Column> before, List<Column> after) {
    Map<String, Column> earlier = new LinkedHashMap<>();
    before.forEach(column -> earlier.put(column.name().toLowerCase(Locale.ROOT), column));
    List<String> changes = new ArrayList<>();
    for (Column column : before.isEmpty() ? List.<Column>of() : after) {
      Column old = earlier.remove(column.name().toLowerCase(Locale.ROOT));
      if (old == null) {
        changes.add("added " + column.name() + " (" + column.type() + ")");
      } else if (!old.type().equals(column.type())) {
        changes.add("changed " + column.name() + " from " + old.type() + " to " + column.type());
      }
    }
    earlier.values().forEach(column -> changes.add("removed " + column.name()));
    return List.copyOf(changes);
  }
}
