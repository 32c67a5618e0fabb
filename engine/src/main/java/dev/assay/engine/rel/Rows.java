package dev.assay.engine.rel;

import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Span;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.List;

/** Some of a space's rows. */
public sealed interface Rows {
  Space space();

  String key();

  /** Every row. */
  record All(Space space, String key) implements Rows {}

  /**
   * The rows for which a term is true. It is judged on the whole space, so that the result outlives
   * changes to the steps before it.
   */
  record Where(Space space, String key, Term condition, Span blame) implements Rows {}

  /** The rows whose numbers a query gives. */
  record Selected(Space space, String key, Query query) implements Rows {}

  /** The rows that are in any of the sets. */
  record Any(Space space, String key, List<Rows> sets) implements Rows {}

  /** The rows of {@code from} that are, or are not, in {@code other}. */
  record Narrowed(Space space, String key, Rows from, Rows other, boolean inside) implements Rows {}

  static Rows all(Space space) {
    return new All(space, space.key());
  }

  static Rows none(Space space) {
    return any(space, List.of());
  }

  /** {@code blame} is where the contract asks for it, in case it cannot be evaluated. */
  static Rows where(Space space, Term condition, Span blame) {
    return new Where(space, Keys.of("where", space.key(), condition), condition, blame);
  }

  /** The rows in which a term is not null. */
  static Rows filled(Space space, Term term, Span blame) {
    return where(space, Term.of(Sql.BOOLEAN, term + " IS NOT NULL", term), blame);
  }

  static Rows selected(Space space, Query ids) {
    return new Selected(space, Keys.of("selected", space.key(), ids.key()), ids);
  }

  static Rows any(Space space, List<Rows> sets) {
    List<Rows> real = sets.stream().filter(set -> !set.isNone()).toList();
    return real.size() == 1
        ? real.getFirst()
        : new Any(space, Keys.of("any", space.key(), real.stream().map(Rows::key).toList()), real);
  }

  /** Whether the set is empty whatever the data. */
  default boolean isNone() {
    return this instanceof Any any && any.sets().isEmpty();
  }

  default Rows and(Rows other) {
    return isNone() || other.isNone()
        ? none(space())
        : new Narrowed(space(), Keys.of("and", key(), other.key()), this, other, true);
  }

  default Rows minus(Rows other) {
    return isNone() || other.isNone()
        ? this
        : new Narrowed(space(), Keys.of("minus", key(), other.key()), this, other, false);
  }
}
