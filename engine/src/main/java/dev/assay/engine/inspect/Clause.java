package dev.assay.engine.inspect;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.expr.Formula;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A condition, or one side of an AND or an OR in it, as it comes out for one row.
 *
 * @param operator the AND or OR between its parts
 * @param filled the SQL with the row's values in place of its columns
 * @param parts its own sides; none where it has no AND or OR
 */
public record Clause(String operator, String sql, String filled, Truth truth, List<Clause> parts) {
  private static final int MOST_PARTS = 24;

  /** A row passes only where a rule is true. */
  public enum Truth {
    TRUE,
    FALSE,
    NULL,
    /** It raises an error, as a division by zero does. */
    ERROR
  }

  /** Each part is evaluated by the database, as the rule itself is. */
  static Clause of(Inspection in, Table table, int row, String sql) {
    Map<Term, String> values =
        in.values(table.space(), row, columnsIn(sql, table).stream().map(Slot::term).toList());
    UnaryOperator<String> fill =
        text ->
            SqlPieces.replaceNames(
                text,
                name ->
                    table.find(name).map(slot -> literal(values.get(slot.term()), slot.term())));
    return of(sql.strip(), fill, text -> truth(in, table, row, text));
  }

  private static Clause of(String sql, UnaryOperator<String> fill, Function<String, Truth> judge) {
    String operator = SqlPieces.split(sql, "OR").size() > 1 ? "OR" : "AND";
    List<String> sides = SqlPieces.split(sql, operator);
    List<Clause> parts = new ArrayList<>();
    try {
      for (String side :
          sides.size() > 1 && sides.size() <= MOST_PARTS ? sides : List.<String>of()) {
        parts.add(of(side, fill, judge));
      }
    } catch (Failure _) {
      // A side that makes no sense alone leaves the condition in one piece.
      parts.clear();
    }
    return new Clause(operator, sql, fill.apply(sql), judge.apply(sql), parts);
  }

  private static List<Slot> columnsIn(String sql, Table table) {
    return SqlPieces.names(sql).stream().flatMap(name -> table.find(name).stream()).toList();
  }

  private static String literal(@Nullable String value, Term term) {
    if (value == null) {
      return "NULL";
    }
    return Listing.isNumeric(term.type()) || term.type().equals(Sql.BOOLEAN)
        ? value
        : Sql.text(value);
  }

  private static Truth truth(Inspection in, Table table, int row, String sql) {
    Formula formula = in.expressions().condition(SqlText.at(Span.NONE).sql(sql), table);
    String verdict =
        "SELECT CASE WHEN %1$s THEN 'TRUE' WHEN NOT %1$s THEN 'FALSE' WHEN %2$s THEN 'ERROR' ELSE 'NULL' END FROM "
            .formatted(formula.value(), formula.raises());
    Query beyond = formula.beyond();
    List<String> answer =
        beyond == null
            ? in.query(
                verdict
                    + in.evaluator()
                        .relation(table.space(), RoaringBitmap.bitmapOf(row), formula.inputs()),
                found -> found.string(0))
            : in.evaluator()
                .answer(
                    new Query(
                        verdict
                            + "("
                            + beyond.sql()
                            + ") WHERE "
                            + table.space().id()
                            + " = "
                            + row,
                        beyond.inputs(),
                        Span.NONE));
    return answer.isEmpty() ? Truth.NULL : Truth.valueOf(answer.getFirst());
  }
}
