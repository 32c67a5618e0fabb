package dev.assay.spark;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.expr.Dialect;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Measure;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import dev.assay.spark.dialect.Relation;
import dev.assay.spark.dialect.Translator;
import dev.assay.spark.dialect.Untranslatable;
import dev.assay.spark.dialect.Value;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds what cannot be carried over, without a server. Each part is translated by itself and once,
 * so a fault is reported where it was written and not at all that follows it.
 */
final class Refusals {
  private final Translator translator;
  private final Set<String> seen = new HashSet<>();
  private final Map<Diagnostic, Failure> found = new LinkedHashMap<>();

  Refusals(Dialect dialect) {
    translator = new Translator(dialect);
  }

  /** Those that no earlier flow had. */
  List<Failure> of(Flow flow) {
    found.clear();
    for (Stop stop : flow.stops()) {
      // A rule may need a conversion of its own, so the columns go first.
      table(stop.after(), stop.span());
      Sets.of(stop).forEach(rows -> rows(rows, stop.span()));
    }
    flow.guards().forEach(guard -> query(guard.offenders()));
    for (Measure measure : flow.measures()) {
      Optional.ofNullable(measure.query()).ifPresent(this::query);
      measure.readable().forEach(guard -> query(guard.offenders()));
    }
    table(flow.output(), flow.stage().span());
    return List.copyOf(found.values());
  }

  private void table(Table table, Span blame) {
    rows(table.rows(), blame);
    table.terms().forEach(term -> term(term, blame));
  }

  private void rows(Rows rows, Span blame) {
    Space space = rows.space();
    if (space instanceof Space.Derived derived) {
      query(derived.query());
    } else if (space instanceof Space.Read read) {
      attempt(read.key(), blame, () -> translator.batch(read.batch(), _ -> {}));
    }
    for (Rows atom : Sets.atoms(List.of(rows))) {
      if (atom instanceof Rows.Where where) {
        term(where.condition(), where.blame());
      } else if (atom instanceof Rows.Selected selected) {
        query(selected.query());
      }
    }
  }

  private void query(Query query) {
    if (seen.contains(query.key())) {
      return;
    }
    for (Query.Input input : query.inputs()) {
      rows(input.rows(), query.blame());
      input.flags().values().forEach(flag -> rows(flag, query.blame()));
      input.columns().values().forEach(term -> term(term, query.blame()));
    }
    attempt(query.key(), query.blame(), () -> translator.query(query, this::standIn, _ -> {}));
  }

  private Relation standIn(Query.Input input) {
    List<Value> columns =
        Stream.concat(
                input.columns().values().stream().map(translator::column),
                input.flags().keySet().stream().map(translator::flag))
            .toList();
    return new Relation("rows", columns, List.of(), 0);
  }

  private void term(Term term, Span blame) {
    if (!term.isStored() && !seen.contains(term.id())) {
      term.inputs().forEach(input -> term(input, blame));
      attempt(term.id(), blame, () -> translator.sql(term));
    }
  }

  private void attempt(String key, Span blame, Runnable translation) {
    try {
      if (seen.add(key)) {
        translation.run();
      }
    } catch (Untranslatable refused) {
      Failure failure = refused.at(blame);
      found.putIfAbsent(failure.diagnostic(), failure);
    }
  }
}
