package dev.assay.engine.stored;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Conversion;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import dev.assay.engine.yaml.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A target's rows after a commit.
 *
 * @param kept the stored rows that stay, in the batch's types
 * @param batch the good rows
 * @param guards must pass for no stored value to be changed
 */
public record Blend(Optional<Table> kept, Table batch, List<Guard> guards, Span span) {
  /** {@code old} is what the target holds, unless it is to be replaced. */
  public static Blend of(Flow flow, Target target, Optional<Table> old) {
    Table batch =
        Target.isCsv(target.path())
            ? flow.output().map(slot -> slot.holding(Stack.asText(slot.term())))
            : flow.output();
    List<Guard> guards = new ArrayList<>();
    Optional<Table> kept =
        old.map(flow.outbound()::maskStored)
            .map(table -> table.map(slot -> retyped(slot, table, batch, target, guards)))
            .map(
                table ->
                    target.strategy() == Target.Strategy.MERGE
                        ? unmatched(table, batch, target)
                        : table);
    return new Blend(kept, batch, List.copyOf(guards), target.span());
  }

  public Table all() {
    return kept.map(table -> Stack.of(List.of(table, batch), span)).orElse(batch);
  }

  /**
   * The rows of {@code table} that agree with some row of {@code other} in all of these columns,
   * nulls included.
   */
  static Rows matching(Table table, Table other, List<String> columns, Span blame) {
    List<Term> ours = new ArrayList<>();
    List<Term> theirs = new ArrayList<>();
    List<String> same = new ArrayList<>();
    for (String column : columns) {
      Term own = table.find(column).orElseThrow().term();
      Term their = other.find(column).orElseThrow().term();
      boolean alike = own.type().equals(their.type());
      ours.add(alike ? own : Stack.asText(own));
      theirs.add(alike ? their : Stack.asText(their));
      same.add("a." + ours.getLast() + " IS NOT DISTINCT FROM b." + theirs.getLast());
    }
    String sql =
        "SELECT a." + table.space().id() + " FROM a SEMI JOIN b ON " + String.join(" AND ", same);
    return Rows.selected(
        table.space(),
        new Query(
            sql,
            List.of(
                Query.Input.of("a", table.rows(), ours), Query.Input.of("b", other.rows(), theirs)),
            blame));
  }

  // The output has the model's types, so a stored column follows them, or the run stops.
  private static Slot retyped(
      Slot stored, Table table, Table batch, Target target, List<Guard> guards) {
    String wanted =
        batch.find(stored.name()).map(slot -> slot.term().type()).orElse(stored.term().type());
    if (wanted.equals(stored.term().type())) {
      return stored;
    }
    String advice =
        "The target's column %s is now %s, but it holds \"%%s\". Run the stage with --rebuild, or choose another target."
            .formatted(stored.name(), wanted);
    Optional<Reading> reading =
        FieldType.parse(wanted).filter(type -> type.sql().equals(wanted)).map(Reading::of);
    Term converted =
        reading
            .map(strict -> Conversion.convert(stored.term(), strict))
            .orElseGet(() -> lossless(stored.term(), wanted));
    Term text = Stack.asText(stored.term());
    Term lost =
        Term.of(
            Sql.TEXT, "CASE WHEN " + converted + " IS NULL THEN " + text + " END", converted, text);
    guards.add(Guard.readable(table.rows(), stored, lost, advice, target.span()));
    return stored.holding(converted);
  }

  private static Term lossless(Term value, String type) {
    String cast = "TRY_CAST(" + value + " AS " + type + ")";
    return Term.of(
        type,
        "CASE WHEN TRY_CAST(%s AS %s) = %s THEN %s END".formatted(cast, value.type(), value, cast),
        value);
  }

  private static Table unmatched(Table old, Table batch, Target target) {
    List<String> key = target.key().stream().map(Scalar::text).toList();
    if (key.stream().anyMatch(column -> batch.find(column).isEmpty())) {
      return old;
    }
    for (Scalar column : target.key()) {
      if (old.find(column.text()).isEmpty()) {
        throw Failure.data(
            "The target has no column "
                + column.text()
                + " to merge on. Run the stage with --rebuild.",
            column.span());
      }
    }
    return old.only(old.rows().minus(matching(old, batch, key, target.span())));
  }
}
