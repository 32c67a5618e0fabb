package dev.assay.engine.stored;

import dev.assay.engine.core.Span;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Space;
import dev.assay.engine.sql.Term;
import java.util.List;

/** Follows rows back through the steps that made them. */
public final class Origins {
  private Origins() {}

  /** The rows of {@code source} that these came from, as far as the steps can tell. */
  public static Rows of(Rows rows, Space source, Span blame) {
    if (rows.space().key().equals(source.key())) {
      return rows;
    }
    if (!(rows.space() instanceof Space.Made made)) {
      return Rows.none(source);
    }
    Term origin = made.terms().getFirst();
    Query numbers =
        Query.over(
            rows,
            List.of(origin),
            "SELECT %1$s FROM r WHERE %1$s IS NOT NULL".formatted(origin),
            blame);
    return of(Rows.selected(made.parent(), numbers), source, blame);
  }
}
