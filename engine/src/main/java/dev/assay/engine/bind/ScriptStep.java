package dev.assay.engine.bind;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.flow.Frame;
import dev.assay.engine.plan.Mask;
import dev.assay.engine.plan.Script;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.script.Invocation;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import dev.assay.engine.trust.Permits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Replaces the rows by those that a script returns. Only running it tells their columns. */
record ScriptStep(Reader reader, Permits permits) {
  void bind(Script script, Stage stage, Frame frame) {
    requireOwnOutput(script, stage.target());
    Map<String, Table> links = new LinkedHashMap<>();
    frame.links().forEach((name, link) -> links.put(name, storable(link)));
    frame.takeRowsTogether();
    frame.reshape(
        rows -> {
          Invocation call =
              new Invocation(script, storable(rows.table()), links, stage.masks(), permits);
          return made(result(call), rows.table(), frame);
        });
  }

  /** A script that wrote a target would get its rows past the rules. */
  private static void requireOwnOutput(Script script, @Nullable Target target) {
    Path output = script.output();
    if (output != null && target != null && target.places().stream().anyMatch(output::startsWith)) {
      throw Failure.contract(
          "output_path must be another file than the target, which Assay writes once the rows are checked.",
          script.span());
    }
  }

  private Space.Read result(Invocation call) {
    try {
      return Shelf.whole(reader.run(call), "The result of " + call.script().title());
    } catch (Failure failure) {
      throw call.discreet() && failure.kind() == Failure.Kind.DATA
          ? new Failure(Failure.Kind.DATA, Mask.hiddenCause(call.script().span()))
          : failure;
    }
  }

  private static Table storable(Table table) {
    return table.map(slot -> slot.holding(Exit.storable(slot.term())));
  }

  /** No row can be traced to the one that it was made from. */
  private static Table made(Space.Read result, Table given, Frame frame) {
    List<Term> values = result.terms().subList(0, result.batch().columns().size());
    Query query =
        new Query(
            Stream.concat(Stream.of("NULL::BIGINT"), values.stream().map(Term::id))
                .collect(joining(", ", "SELECT ", " FROM returned")),
            List.of(
                Query.Input.of("returned", Rows.all(result), values),
                Query.Input.of("r", given.rows(), List.of())),
            frame.span());
    List<String> types =
        Stream.concat(Stream.of(Sql.BIGINT), values.stream().map(Term::type)).toList();
    Space.Made space = Space.Made.of(query, types, given.space());
    List<Slot> columns = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      String name = result.batch().columns().get(i).name();
      Term term = space.terms().get(i + 1);
      // A column keeps its mask with its name. Any given column may have gone into a new one.
      columns.add(
          given
              .find(name)
              .map(slot -> slot.named(name).holding(term))
              .orElseGet(() -> Slot.derived(name, term, given.columns())));
    }
    return new Table(
        Rows.all(space),
        List.copyOf(columns),
        Terms.isConstant(given.file()) ? given.file() : Term.nothing(Sql.TEXT));
  }
}
