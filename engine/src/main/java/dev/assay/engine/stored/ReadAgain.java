package dev.assay.engine.stored;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Split;
import dev.assay.engine.plan.Field;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.FieldType;
import dev.assay.engine.types.Reading;
import dev.assay.engine.yaml.Scalar;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the stored entries of a quarantine whose row or key a flow reads again. */
final class ReadAgain {
  private ReadAgain() {}

  static Rows of(Table stored, Flow flow, Target target) {
    List<Rows> matches = new ArrayList<>();
    Set<List<Term>> compared = new HashSet<>();
    for (Split split : flow.splits()) {
      Table judged = split.checks().getLast().judged().map(slot -> slot.holding(slot.typed()));
      compared.add(judged.terms());
      matches.add(sameRow(stored, flow, judged, split.checks(), target.span()));
    }
    // The rule that stopped an entry may be gone, and with it the split.
    for (Table rows : List.of(flow.typed(), flow.good())) {
      if (compared.add(rows.terms())) {
        matches.add(sameRow(stored, flow, rows, List.of(), target.span()));
      }
    }
    matches.add(sameKey(stored, flow, flow.typed(), target));
    if (!flow.good().terms().equals(flow.typed().terms())) {
      matches.add(sameKey(stored, flow, flow.good(), target));
    }
    return Rows.any(stored.space(), matches);
  }

  /**
   * Entries are read as their rows are today, so one still matches after its column has gained a
   * format or another type.
   */
  private static Rows sameRow(
      Table stored, Flow flow, Table judged, List<Check> checks, Span span) {
    Table rows =
        flow.outbound().prepare(judged).without(slot -> flow.stage().lineage().covers(slot.name()));
    if (rows.columns().isEmpty()
        || rows.names().stream().anyMatch(name -> stored.find(name).isEmpty())) {
      return Rows.none(stored.space());
    }
    Map<String, Term> texts = Quarantine.originals(flow, checks);
    Map<String, Term> storedTexts = new LinkedHashMap<>();
    texts.keySet().forEach(field -> storedTexts.put(field, Quarantine.rawOf(stored, field)));
    Table entries = stored;
    for (Slot slot : rows.columns()) {
      Optional<Reading> reading =
          Optional.ofNullable(slot.field())
              .map(Field::reading)
              .or(
                  () ->
                      slot.term().isText()
                          ? Optional.of(Reading.of(FieldType.of(FieldType.Kind.STRING)))
                          : Optional.empty());
      if (reading.isPresent() && !slot.masked()) {
        Slot column = stored.find(slot.name()).orElseThrow();
        Reread reread = Reread.of(stored, column, reading.get());
        entries = entries.with(column.holding(reread.value()));
        if (!reread.value().isText()) {
          storedTexts.replace(slot.subject(), reread.unreadable());
        }
      }
    }
    rows = rows.with(Slot.derived(Quarantine.RAW, Quarantine.raw(texts), List.of()));
    return Matching.of(
        entries.with(Slot.derived(Quarantine.RAW, Quarantine.raw(storedTexts), List.of())),
        rows,
        rows.names(),
        span);
  }

  private static Rows sameKey(Table stored, Flow flow, Table rows, Target target) {
    List<String> key = target.key().stream().map(Scalar::text).toList();
    if (key.isEmpty()
        || key.stream()
            .anyMatch(name -> stored.find(name).isEmpty() || rows.find(name).isEmpty())) {
      return Rows.none(stored.space());
    }
    List<Term> terms = key.stream().map(name -> Matching.term(stored, name)).toList();
    Term known =
        Term.of(
            Sql.BOOLEAN,
            terms.stream().map(term -> term + " IS NOT NULL").collect(joining(" AND ")),
            terms);
    return Matching.of(stored, flow.outbound().prepare(rows), key, target.span())
        .and(Rows.where(stored.space(), known, target.span()));
  }
}
