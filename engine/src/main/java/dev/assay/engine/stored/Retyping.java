package dev.assay.engine.stored;

import dev.assay.engine.core.Span;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import java.util.List;
import java.util.Optional;

/** Gives a column another type, with a guard against any value that would change. */
final class Retyping {
  private Retyping() {}

  /** {@code advice} has {@code %s} where the first such value belongs. */
  static Slot of(
      Slot column, Table table, String wanted, String advice, Span blame, List<Guard> guards) {
    Term converted =
        readingOf(wanted)
            .map(reading -> Conversion.convert(column.term(), reading))
            .orElseGet(() -> lossless(column.term(), wanted));
    Term text = Stack.asText(column.term());
    Term lost =
        Term.of(
            Sql.TEXT, "CASE WHEN " + converted + " IS NULL THEN " + text + " END", converted, text);
    guards.add(Guard.readable(table.rows(), column, lost, advice, blame));
    return column.holding(converted);
  }

  /** The reading that gives just this type, where a model has a word for it. */
  static Optional<Reading> readingOf(String type) {
    return FieldType.parse(type).filter(parsed -> parsed.sql().equals(type)).map(Reading::of);
  }

  private static Term lossless(Term value, String type) {
    String cast = "TRY_CAST(" + value + " AS " + type + ")";
    return Term.of(
        type,
        "CASE WHEN TRY_CAST(%s AS %s) IS NOT DISTINCT FROM %s THEN %s END"
            .formatted(cast, value.type(), value, cast),
        value);
  }
}
