package dev.assay.engine.sql;

import dev.assay.engine.core.Keys;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One value per row: an expression over other terms. Its {@code id} is a hash of what it computes
 * and is also its column name in SQL, so equal work has one name wherever it is asked for, and is
 * done and cached once.
 *
 * <p>A term prints as its id, so SQL over it is plain concatenation: {@code Term.of(Sql.TEXT,
 * "lower(" + name + ")", name)}.
 *
 * @param type as DuckDB spells it
 * @param inputs every term that {@code sql} names
 */
public record Term(String id, String sql, String type, List<Term> inputs) {
  public static Term of(String type, String sql, Term... inputs) {
    return of(type, sql, List.of(inputs));
  }

  public static Term of(String type, String sql, Collection<Term> inputs) {
    return new Term("t" + Keys.of(sql, type), sql, type, inputs.stream().distinct().toList());
  }

  /** A column that a set of rows brings with it. */
  public static Term stored(String rowsKey, String column, String type) {
    return new Term("s" + Keys.of(rowsKey, column, type), column, type, List.of());
  }

  public static Term text(String constant) {
    return of(Sql.TEXT, Sql.text(constant));
  }

  public static Term nothing(String type) {
    return of(type, "CAST(NULL AS " + type + ")");
  }

  public boolean isStored() {
    return id.charAt(0) == 's';
  }

  public boolean isText() {
    return type.equals(Sql.TEXT);
  }

  // The id says it all, and spares a walk over the inputs.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Term term && id.equals(term.id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  @Override
  public String toString() {
    return id;
  }
}
