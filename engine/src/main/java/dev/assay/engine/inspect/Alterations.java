package dev.assay.engine.inspect;

import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Finds the rows that are good under two flows, but would be stored with other values. */
record Alterations(Inspection in, Flow old) {
  Difference.Part find() {
    RoaringBitmap all = new RoaringBitmap();
    List<Difference.Cause> causes = new ArrayList<>();
    Flow flow = in.flow();
    for (Slot now :
        flow.output().without(slot -> flow.stage().lineage().covers(slot.name())).columns()) {
      Slot then = old.output().find(now.name()).orElse(null);
      if (then != null && !then.term().equals(now.term())) {
        Query differing = differing(then, now);
        RoaringBitmap rows =
            in.evaluator()
                .set(
                    Rows.selected(flow.source().space(), select("SELECT id FROM (%s)", differing)));
        if (!rows.isEmpty()) {
          all.or(rows);
          causes.add(
              new Difference.Cause(
                  now.name(),
                  rows.getLongCardinality(),
                  examples(differing, then.masked() != now.masked())));
        }
      }
    }
    return new Difference.Part(all.getLongCardinality(), causes);
  }

  /** Where only one side is masked, the other would give the value away. */
  private List<Difference.Instance> examples(Query differing, boolean hidden) {
    String first =
        "SELECT to_json([id::VARCHAR, was, becomes])::VARCHAR FROM (%s) ORDER BY id LIMIT "
            + Difference.EXAMPLES;
    List<Difference.Instance> examples = new ArrayList<>();
    for (String answer : in.evaluator().answer(select(first, differing))) {
      JsonNode row = JsonMapper.shared().readTree(answer);
      int number = Integer.parseInt(row.path(0).asString());
      examples.add(
          new Difference.Instance(
              Origins.of(in, in.flow().source().space(), RoaringBitmap.bitmapOf(number))
                  .get(number),
              hidden
                  ? "masked by only one of the contracts"
                  : Difference.quoted(row.path(1).stringValue(null))
                      + " → "
                      + Difference.quoted(row.path(2).stringValue(null))));
    }
    return examples;
  }

  private Query differing(Slot then, Slot now) {
    boolean retyped = !then.term().type().equals(now.term().type());
    boolean numbers =
        retyped && Stream.of(then, now).anyMatch(slot -> Listing.isNumeric(slot.term().type()));
    boolean reshaped =
        Stream.of(old, in.flow())
            .anyMatch(flow -> !Inspection.same(flow.output().space(), flow.source().space()));
    List<Query.Input> inputs = new ArrayList<>();
    String before = bySourceRow("a", old, comparable(then, numbers), reshaped, inputs);
    String after = bySourceRow("b", in.flow(), comparable(now, numbers), reshaped, inputs);
    String sql =
        "SELECT x.id, x.v AS was, y.v AS becomes FROM (%s) AS x JOIN (%s) AS y ON x.id = y.id WHERE x.v IS DISTINCT FROM y.v"
            .formatted(before, after);
    return new Query(sql, inputs, Span.NONE);
  }

  /** Across a change of type, 5 is 5.0, but 007 is not 7. */
  private static Term comparable(Slot slot, boolean numbers) {
    Term text = Inspection.text(slot.term());
    String plain =
        "CASE WHEN contains(%1$s, '.') THEN rtrim(rtrim(%1$s, '0'), '.') ELSE %1$s END"
            .formatted(text);
    return numbers ? Term.of(Sql.TEXT, plain, text) : text;
  }

  /** Each source row's number with its value, or with all the values of the rows made from it. */
  private static String bySourceRow(
      String name, Flow flow, Term value, boolean reshaped, List<Query.Input> inputs) {
    Space space = flow.output().space();
    inputs.add(Query.Input.of(name, flow.output().rows(), List.of(value)));
    String sql = "SELECT %s AS id, %s AS v FROM %s".formatted(space.id(), value, name);
    while (!Inspection.same(space, flow.source().space()) && space instanceof Space.Made made) {
      Term parent = made.terms().getFirst();
      String parents = name + inputs.size();
      inputs.add(Query.Input.of(parents, Rows.all(made), List.of(parent)));
      sql =
          "SELECT %s AS id, v FROM (%s) JOIN %s ON id = %s"
              .formatted(parent, sql, parents, made.id());
      space = made.parent();
    }
    return reshaped
        ? "SELECT id, string_agg(coalesce(v, 'null'), ', ' ORDER BY v) AS v FROM ("
            + sql
            + ") GROUP BY id"
        : sql;
  }

  private static Query select(String outer, Query inner) {
    return new Query(outer.formatted(inner.sql()), inner.inputs(), Span.NONE);
  }
}
