package dev.assay.engine.bind;

import dev.assay.engine.core.Failure;
import dev.assay.engine.expr.Expressions;
import dev.assay.engine.expr.Formula;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import dev.assay.engine.stored.Blend;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** An overwrite of only the stored rows that meet a condition. */
record Replacement(SqlText condition, Expressions expressions) {
  /** Rows outside the condition would be stored once more with each run. */
  Guard guard(Table batch) {
    Rows outside = batch.rows().minus(matching(batch));
    return new Guard(
        Query.over(
            outside,
            List.of(),
            "SELECT format('{:,}', count(*)) FROM r HAVING count(*) > 0",
            condition.span()),
        "replaceWhere does not hold for %s of the new rows. Read only the rows that it replaces, or widen it.",
        List.of());
  }

  /** The blend of an append, less the stored rows that are replaced. */
  Blend of(Blend append) {
    List<Slot> known =
        Stream.concat(
                append.batch().columns().stream(),
                append.old().stream().flatMap(old -> old.columns().stream()))
            .toList();
    Function<Table, Blend.Edit> edit =
        append
            .edit()
            .andThen(
                plain -> {
                  Table kept = plain.kept();
                  Rows replaced = kept.rows().and(matching(completed(kept, known)));
                  return new Blend.Edit(
                      kept.only(kept.rows().minus(replaced)),
                      Rows.any(kept.space(), List.of(plain.touched(), replaced)));
                });
    return new Blend(append.old(), edit, append.batch(), append.guards(), List.of(), append.span());
  }

  private Rows matching(Table table) {
    Formula formula = expressions.condition(condition, table);
    if (formula.beyond() != null) {
      throw Failure.contract(
          "replaceWhere judges each row by itself, with no window or subquery.", condition.span());
    }
    return formula.where(formula.value() + " IS TRUE");
  }

  /** Older files may lack a column, which is null in their rows. */
  private static Table completed(Table stored, List<Slot> known) {
    Table table = stored;
    for (Slot slot : known) {
      if (table.find(slot.name()).isEmpty()) {
        table = table.with(Slot.read(slot.name(), Term.nothing(slot.term().type()), false));
      }
    }
    return table;
  }
}
