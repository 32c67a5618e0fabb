package dev.assay.engine.bind;

import dev.assay.engine.flow.Outbound;
import dev.assay.engine.plan.Field;
import dev.assay.engine.plan.Lineage;
import dev.assay.engine.plan.Mask;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prepares rows for storing: masks, types that files can hold, and lineage. */
final class Exit implements Outbound {
  private final Stage stage;
  private final Stamp stamp;

  /** The mask that guards each source column which feeds a masked one. */
  private final Map<String, Mask> guarded = new TreeMap<>();

  Exit(Stage stage, Stamp stamp, List<Table> seen) {
    this.stage = stage;
    this.stamp = stamp;
    for (Table table : seen) {
      for (Slot slot : table.columns()) {
        Mask mask = slot.mask();
        if (mask != null && !slot.masked()) {
          slot.feeds().forEach(feed -> guarded.putIfAbsent(feed, mask));
        }
      }
    }
  }

  /** The good rows, in which a column that merely feeds a masked one stays as it is. */
  Table target(Table good) {
    return stored(good.map(slot -> masked(slot, slot.mask())));
  }

  @Override
  public Table prepare(Table rows) {
    return stored(rows.map(slot -> masked(slot, maskOf(slot))));
  }

  @Override
  public Table maskStored(Table rows) {
    return rows.map(slot -> masked(slot, stage.field(slot.name()).map(Field::mask).orElse(null)));
  }

  @Override
  public boolean hides(Slot column) {
    return maskOf(column) != null;
  }

  @Override
  public Term original(Slot column, Term text) {
    Mask mask = maskOf(column);
    return mask == null ? text : Masks.apply(mask, text, stamp);
  }

  private @Nullable Mask maskOf(Slot slot) {
    if (slot.masked()) {
      return null;
    }
    if (slot.mask() != null) {
      return slot.mask();
    }
    return slot.feeds().stream()
        .sorted()
        .map(guarded::get)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private Slot masked(Slot slot, @Nullable Mask mask) {
    return mask == null || slot.masked()
        ? slot
        : slot.maskedAs(Masks.apply(mask, slot.term(), stamp));
  }

  private Table stored(Table table) {
    Lineage lineage = stage.lineage();
    Table data =
        table
            .without(
                slot -> lineage.columns().stream().anyMatch(mark -> slot.isCalled(mark.column())))
            .map(
                slot ->
                    slot.holding(
                        stage.policy().allText() && !lineage.covers(slot.name())
                            ? Stack.asText(slot.term())
                            : storable(slot.term())));
    Stream<Slot> marks =
        lineage.columns().stream()
            .map(mark -> Slot.derived(mark.column(), value(mark, table), List.of()));
    return data.withColumns(Stream.concat(data.columns().stream(), marks).toList());
  }

  // Parquet has no 128-bit integer, and DuckDB would write a sum of integers as a rounded float.
  static Term storable(Term term) {
    String type =
        term.type().startsWith("ENUM")
            ? Sql.TEXT
            : term.type().replaceAll("\\bU?HUGEINT\\b", "DECIMAL(38,0)");
    return type.equals(term.type())
        ? term
        : Term.of(type, "CAST(" + term + " AS " + type + ")", term);
  }

  private Term value(Lineage.Mark mark, Table table) {
    return switch (mark.content()) {
      case FILE -> table.file();
      case TIME ->
          Term.of("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ " + Sql.text(stamp.time().toString()));
      case RUN -> Term.text(stamp.runId());
      case TEXT -> Term.text(mark.text());
    };
  }
}
