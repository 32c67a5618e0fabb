package dev.assay.engine.bind;

import dev.assay.engine.core.Failure;
import dev.assay.engine.expr.Expressions;
import dev.assay.engine.expr.Formula;
import dev.assay.engine.expr.Statement;
import dev.assay.engine.expr.Use;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.flow.Measure;
import dev.assay.engine.plan.DatasetRule;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Column;
import dev.assay.engine.sql.Sql;
import java.util.ArrayList;
import java.util.List;

/** Binds row rules and dataset rules to rows. */
final class Judge {
  private Judge() {}

  /** On a frame's rows, with a guard where the rule quarantines by what it reads in a link. */
  static Check check(Rule rule, Frame frame) {
    SqlText sql = rule.sql();
    if (sql == null) {
      return unevaluable(rule, frame.table());
    }
    Formula condition = frame.expressions().condition(sql, frame.table());
    if (rule.label().stops()) {
      frame.requireReadableLinks(condition.decisive(), rule.label().span());
    }
    return check(rule, sql, condition);
  }

  static Check check(Rule rule, Table table, Expressions expressions) {
    SqlText sql = rule.sql();
    return sql == null
        ? unevaluable(rule, table)
        : check(rule, sql, expressions.condition(sql, table));
  }

  private static Check check(Rule rule, SqlText sql, Formula condition) {
    Table table = condition.table();
    String fails = condition.value() + " IS NOT TRUE";
    Rows failing = rule.allowNull() ? decided(condition) : condition.where(fails);
    if (condition.reads().stream().anyMatch(Slot::arrivedMasked)) {
      // It was judged by the stage that masked them, on the real values.
      failing = Rows.none(table.space());
    }
    return new Check(rule.label(), sql.text().strip(), table, failing, condition.reads(), null);
  }

  static Check unevaluable(Rule rule, Table table) {
    return Check.unevaluable(
        rule.label(), rule.sql() == null ? "" : rule.sql().text().strip(), table);
  }

  /** The failing rows where null passes. An error or an unreadable value is no empty value. */
  private static Rows decided(Formula condition) {
    Space space = condition.table().space();
    List<Rows> failing =
        new ArrayList<>(
            List.of(condition.where("TRY(coalesce(" + condition.sql() + ", true)) IS NOT TRUE")));
    for (Use use : condition.uses()) {
      use.unreadable()
          .filter(_ -> use.own())
          .map(text -> Rows.filled(space, text, condition.span()))
          .ifPresent(
              unreadable ->
                  failing.add(unreadable.and(condition.where(condition.value() + " IS NULL"))));
    }
    return Rows.any(space, failing);
  }

  static Measure measure(DatasetRule rule, Table good, Expressions expressions) {
    SqlText sql = rule.sql();
    if (sql == null || !rule.subject().isQueried()) {
      return new Measure(rule, null, List.of(), sql != null);
    }
    Statement statement = expressions.measure(sql, good);
    List<Column> columns = statement.columns();
    String type = columns.getFirst().type();
    if (columns.size() != 1
        || !(type.equals(Sql.BOOLEAN)
            || type.matches("U?\\w*INT(EGER)?|DOUBLE|FLOAT|DECIMAL.*|VARCHAR"))) {
      throw Failure.contract(
          "A dataset rule must give one value: true or false, or a number.", sql.span());
    }
    if (!type.equals(Sql.BOOLEAN) && rule.bounds().isEmpty()) {
      throw Failure.contract(
          "This gives a number. Compare it, or add must_be_between, must_be_less_than or must_be_greater_than.",
          sql.span());
    }
    Query query = statement.query();
    Query value =
        new Query(
            "SELECT value::VARCHAR FROM (" + query.sql() + ") AS measured(value) LIMIT 2",
            query.inputs(),
            query.blame());
    List<Guard> readable = new ArrayList<>();
    for (Use use : statement.uses()) {
      String message = use.slot().name() + " holds \"%s\", which it cannot calculate with";
      use.unreadable()
          .map(text -> Guard.readable(use.table().rows(), use.slot(), text, message, sql.span()))
          .ifPresent(readable::add);
    }
    return new Measure(rule, value, List.copyOf(readable), true);
  }
}
