package dev.assay.engine.expr;

import dev.assay.engine.core.Span;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression of the contract, bound to a table's rows.
 *
 * @param sql over {@code inputs}, and over the columns of {@code beyond} where there is one
 * @param beyond the rows with what the expression takes from other rows; null where it takes
 *     nothing
 * @param together whether it looks at other rows of its own table, by a window or a subquery
 * @param hidesNulls whether it can give a definite answer though a column that it reads is null
 * @param copies whether the values that it reads can be made out in its result
 */
public record Formula(
    Table table,
    String sql,
    String type,
    List<Term> inputs,
    @Nullable Query beyond,
    List<Use> uses,
    boolean together,
    boolean hidesNulls,
    boolean copies,
    Span span) {

  /** The value, which is null in a row where the expression raises. */
  public String value() {
    return "TRY(" + sql + ")";
  }

  /** True in a row where the expression raises. A null value would still make a list. */
  public String raises() {
    return "CASE WHEN " + value() + " IS NULL THEN TRY([" + sql + "]) IS NULL ELSE false END";
  }

  /**
   * The rows of the table's space that meet a condition built from {@link #value} or {@link
   * #raises}.
   */
  public Rows where(String condition) {
    Space space = table.space();
    if (beyond == null) {
      return Rows.where(space, Term.of(Sql.BOOLEAN, condition, inputs), span);
    }
    String ids = "SELECT " + space.id() + " FROM (" + beyond.sql() + ") WHERE " + condition;
    return Rows.selected(space, new Query(ids, beyond.inputs(), span));
  }

  /** The uses in which an unreadable value could turn a condition's answer. */
  public List<Use> decisive() {
    return uses.stream().filter(use -> !use.matched()).toList();
  }

  /** The columns of the table itself that it reads. */
  public List<Slot> reads() {
    return uses.stream().filter(Use::own).map(Use::slot).distinct().toList();
  }
}
