package dev.assay.engine.inspect;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.edit.Quoting;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.plan.Script;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Term;
import dev.assay.engine.sql.Terms;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The SQL that a point runs, with the columns' names in place of the engine's own. */
public final class PointSql {
  private static final Pattern ID = Pattern.compile("\\b[st][0-9a-f]{20}\\b");
  private static final Pattern LITERAL = Pattern.compile("'[^']*+'");
  private static final int LONGEST = 20_000;

  private final Map<String, String> names = new HashMap<>();
  private final Map<String, Term> terms = new HashMap<>();

  private PointSql(Table before, boolean converting) {
    before
        .columns()
        .forEach(slot -> names.putIfAbsent(slot.term().id(), Quoting.column(slot.name())));
    // Spelt out, a conversion would bury the step that uses it. The types show it in full.
    if (!converting) {
      before
          .columns()
          .forEach(
              slot ->
                  names.putIfAbsent(
                      slot.typed().id(), "typed(" + Quoting.column(slot.name()) + ")"));
    }
    names.put(before.space().id().id(), "row_number");
    names.putIfAbsent(before.file().id(), "file");
  }

  public static String of(Flow flow, Point point) {
    if (!point.isEvaluable()) {
      return "-- It cannot be evaluated.";
    }
    if (point.stop().title().equals(Script.KEY)) {
      return "-- The rows that the script returned.";
    }
    if (point.stop().kind() == Stop.Kind.SOURCE) {
      return flow.reads().isEmpty()
          ? "-- The rows that the stage before would write."
          : flow.reads().stream().map(read -> cut(read.batch().select())).collect(joining("\n"));
    }
    PointSql sql = new PointSql(point.before(), point.stop().kind() == Stop.Kind.TYPES);
    if (!Inspection.same(point.before().space(), point.after().space())
        && point.after().space() instanceof Space.Made made) {
      return sql.readable(made.query());
    }
    List<Rows> work = work(point);
    return work.isEmpty()
        ? sql.columns(point)
        : work.stream().map(sql::readable).collect(joining(";\n"));
  }

  /** The sets that the database works out for this point and no earlier one. */
  static List<Rows> work(Point point) {
    Map<String, Rows> leaves = new LinkedHashMap<>();
    Set<String> seen = new HashSet<>();
    collect(
        point.isRule() ? point.checks().getLast().judged().rows() : point.before().rows(),
        seen,
        new HashMap<>());
    (point.isRule()
            ? point.checks().stream().map(Check::failures)
            : Stream.of(point.after().rows()))
        .forEach(rows -> collect(rows, seen, leaves));
    return List.copyOf(leaves.values());
  }

  private static void collect(Rows rows, Set<String> seen, Map<String, Rows> leaves) {
    if (seen.add(rows.key())) {
      switch (rows) {
        case Rows.All _ -> {}
        case Rows.Where _, Rows.Selected _ -> leaves.put(rows.key(), rows);
        case Rows.Any any -> any.sets().forEach(set -> collect(set, seen, leaves));
        case Rows.Narrowed narrowed ->
            Stream.of(narrowed.from(), narrowed.other()).forEach(set -> collect(set, seen, leaves));
      }
    }
  }

  private String columns(Point point) {
    learn(point.after().terms());
    if (!point.rewritten().isEmpty() && point.before().names().equals(point.after().names())) {
      return cut(
          point.rewritten().keySet().stream()
              .map(slot -> readable(slot.term().id()) + " AS " + Quoting.column(slot.name()))
              .collect(joining(",\n  ", "SELECT * REPLACE (\n  ", ")\nFROM source")));
    }
    return cut(
        point.after().columns().stream()
            .map(slot -> Map.entry(readable(slot.term().id()), Quoting.column(slot.name())))
            .map(
                column ->
                    column.getKey().equals(column.getValue())
                        ? column.getKey()
                        : column.getKey() + " AS " + column.getValue())
            .collect(joining(",\n  ", "SELECT\n  ", "\nFROM source")));
  }

  private String readable(Rows rows) {
    if (rows instanceof Rows.Where where) {
      learn(List.of(where.condition()));
      return "SELECT row_number FROM source\nWHERE " + readable(where.condition().sql());
    }
    return readable(((Rows.Selected) rows).query());
  }

  private String readable(Query query) {
    query.inputs().forEach(input -> learn(input.columns().values()));
    return readable(query.sql());
  }

  private void learn(Collection<Term> used) {
    Terms.missing(Set.of(), used).forEach(term -> terms.put(term.id(), term));
  }

  private String readable(String sql) {
    return cut(ID.matcher(sql).replaceAll(id -> Matcher.quoteReplacement(spelt(id.group()))));
  }

  private String spelt(String id) {
    Term term = terms.get(id);
    if (!names.containsKey(id) && term != null) {
      names.put(id, term.isStored() ? term.sql() : readable(term.sql()));
    }
    return names.getOrDefault(id, id);
  }

  private static String cut(String sql) {
    String brief = sql.length() <= LONGEST ? sql : sql.substring(0, LONGEST) + " …";
    // A line break within a literal would pass for the statement's own.
    return LITERAL
        .matcher(brief)
        .replaceAll(
            text ->
                Matcher.quoteReplacement(
                    text.group().replace("\t", "\\t").replace("\r", "\\r").replace("\n", "\\n")));
  }
}
