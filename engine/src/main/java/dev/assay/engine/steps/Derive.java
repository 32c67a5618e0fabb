package dev.assay.engine.steps;

import static dev.assay.engine.shape.Shape.Value.SQL;
import static dev.assay.engine.shape.Shape.Value.TEXT;
import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Failure;
import dev.assay.engine.expr.Formula;
import dev.assay.engine.expr.Use;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.sql.SparkOverride;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.yaml.Scalar;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Works out a column with SQL. */
final class Derive {
  static final StepKind KIND =
      StepKind.post(
          "derive",
          "Adds or replaces a column. A row in which the SQL raises an error fails the rule <field>_error.",
          Shape.block(
              Key.required("field", TEXT, "The column for the result."),
              Key.required("sql", SQL, "An expression over the row."),
              Key.optional("sql_duckdb", SQL, "Used in place of sql on DuckDB."),
              Key.optional(
                  "sql_spark",
                  TEXT,
                  "Spark SQL to use there in place of sql. It sees the columns that sql reads.")),
          "{field: gross, sql: amount * 1.2}",
          (step, frame) ->
              derive(
                  frame,
                  step.text("field"),
                  SqlText.of(step.scalar("sql_duckdb").orElse(step.required("sql"))),
                  step.scalar("sql_spark").filter(_ -> frame.expressions().isForSpark())));

  private Derive() {}

  static void derive(Frame frame, String name, SqlText sql) {
    derive(frame, name, sql, Optional.empty());
  }

  private static void derive(Frame frame, String name, SqlText sql, Optional<Scalar> override) {
    Formula formula = frame.expressions().value(sql, frame.table());
    frame.expectReadable(formula.uses());
    if (formula.together()) {
      frame.takeRowsTogether();
    }
    String type = formula.type().replace("\"NULL\"", Sql.TEXT);
    Term value = Term.of(type, formula.value() + "::" + type, formula.inputs());
    Term raised = Term.of(Sql.BOOLEAN, formula.raises(), formula.inputs());
    if (override.isPresent()) {
      if (formula.beyond() != null) {
        throw Failure.contract(
            "sql_spark can stand only for SQL over one row, without a window, a subquery or chance.",
            override.get().span());
      }
      Map<String, Term> columns = new TreeMap<>();
      formula.uses().forEach(use -> columns.putIfAbsent(use.slot().name(), use.value()));
      value = SparkOverride.on(value, override.get().text(), columns);
      raised = Term.of(Sql.BOOLEAN, "false");
    } else if (formula.beyond() != null) {
      List<Term> stored = acrossRows(frame, sql);
      value = stored.getFirst();
      raised = stored.getLast();
    }
    frame.expect(
        new Check(
            Label.error(name + "_error", Label.CORRECTNESS, frame.span()),
            sql.text().strip(),
            frame.table(),
            Rows.where(frame.table().space(), raised, frame.span()),
            formula.reads(),
            null));
    List<Slot> from = formula.uses().stream().map(Use::slot).toList();
    frame.put(formula.copies() ? Slot.copied(name, value, from) : Slot.derived(name, value, from));
  }

  /**
   * A value that depends on other rows, or on chance, is worked out once and stored beside its row.
   */
  private static List<Term> acrossRows(Frame frame, SqlText sql) {
    frame.reshape(
        rows -> {
          Formula formula = frame.expressions().value(sql, rows.table());
          Query beyond = requireNonNull(formula.beyond());
          Term id = rows.table().space().id();
          String values =
              "SELECT %s, %s AS value, %s AS raised FROM (%s)"
                  .formatted(id, formula.value(), formula.raises(), beyond.sql());
          return rows.keep(rows.table().columns())
              .using(beyond.inputs())
              .add(Slot.read("\0value", id, false), "x.value")
              .add(Slot.read("\0raised", id, false), "x.raised")
              .joined(
                  "JOIN (%s) x ON x.%s = %s".formatted(values, id, rows.rowNumber()),
                  "x." + id,
                  false);
        });
    List<Slot> columns = frame.table().columns();
    int own = columns.size() - 2;
    frame.setColumns(columns.subList(0, own));
    return columns.subList(own, columns.size()).stream().map(Slot::term).toList();
  }
}
