package dev.assay.engine.flow;

import dev.assay.engine.plan.Label;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Reading;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row rule, bound to the rows at one point of the stage.
 *
 * @param sql as it stands in a quarantined row's reasons
 * @param judged the rows and columns that it sees
 * @param failing null where it cannot be evaluated, which is never the same as passing
 * @param reads the columns that it looks at
 * @param original for a type rule, the text of the values that did not convert
 */
public record Check(
    Label label,
    String sql,
    Table judged,
    @Nullable Rows failing,
    List<Slot> reads,
    @Nullable Original original) {

  /** {@code text} is null in each row that could be read as {@code reading} says. */
  public record Original(Slot column, Reading reading, Term text) {}

  public static Check unevaluable(Label label, String sql, Table judged) {
    return new Check(label, sql, judged, null, List.of(), null);
  }

  /** The failing rows, or none where it cannot be evaluated. */
  public Rows failures() {
    return failing == null ? Rows.none(judged.space()) : failing;
  }

  public String reason() {
    return "Rule failed: " + label.name() + " (" + sql + ")";
  }

  Check among(Rows rows) {
    return new Check(
        label, sql, judged.only(rows), failing == null ? null : rows.and(failing), reads, original);
  }
}
