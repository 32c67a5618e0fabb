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
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** An expression that the user asks about at a point: one value for each row, or one for all. */
public final class Watch {
  /** The name of the column that shows it. */
  public static final String COLUMN = "= watch";

  private Watch() {}

  /**
   * What the expression comes to over the point's rows, in words.
   *
   * @throws Failure where it makes no sense there
   */
  public static String summary(Inspection in, Point point, String expression) {
    Table table = point.isRule() ? point.before() : point.after();
    SqlText sql = SqlText.at(Span.NONE).sql(expression);
    Formula formula;
    try {
      formula = in.expressions().value(sql, table);
    } catch (Failure rowByRow) {
      return aggregate(in, sql, table, rowByRow);
    }
    if (formula.type().equals(Sql.BOOLEAN)) {
      long holding = in.evaluator().count(table.rows().and(formula.where(formula.value())));
      return String.format(
          Locale.ROOT, "True in %,d of %,d rows", holding, in.evaluator().count(table.rows()));
    }
    return formula.beyond() == null
        ? "Shown as the grid’s first column"
        : aggregate(
            in,
            sql,
            table,
            Failure.contract(
                "A watch that looks at other rows must give true or false, or one value.",
                Span.NONE));
  }

  /** The table with the expression as its first column, where it gives one for each row. */
  static Table added(Inspection in, Table table, String expression) {
    if (expression.isBlank()) {
      return table;
    }
    try {
      Formula formula = in.expressions().value(SqlText.at(Span.NONE).sql(expression), table);
      if (formula.beyond() != null) {
        return table;
      }
      Slot watch =
          Slot.read(COLUMN, Term.of(formula.type(), formula.value(), formula.inputs()), false);
      return table.withColumns(Stream.concat(Stream.of(watch), table.columns().stream()).toList());
    } catch (Failure _) {
      // The summary says what is wrong with it.
      return table;
    }
  }

  private static String aggregate(Inspection in, SqlText sql, Table table, Failure otherwise) {
    Query query;
    try {
      query = in.expressions().measure(sql, table).query();
    } catch (Failure _) {
      throw otherwise;
    }
    String one =
        "SELECT coalesce(value::VARCHAR, 'null') FROM ("
            + query.sql()
            + ") AS watched(value) LIMIT 2";
    List<String> values = in.evaluator().answer(new Query(one, query.inputs(), Span.NONE));
    if (values.size() != 1) {
      throw otherwise;
    }
    return "= " + values.getFirst();
  }
}
