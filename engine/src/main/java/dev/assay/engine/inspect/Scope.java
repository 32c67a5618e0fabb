package dev.assay.engine.inspect;

import static java.util.stream.Collectors.toSet;

import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Split;
import dev.assay.engine.flow.Stop;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A subset as it applies to one flow, before any row is looked at.
 *
 * @param checks those whose failures are marked
 * @param exits those that decide a row's fate
 * @param point where changed values are shown with their earlier ones
 * @param focus the columns, in lower case, that the subset is about
 */
record Scope(
    List<Piece> pieces,
    List<Check> checks,
    List<Exit> exits,
    @Nullable Point point,
    Set<String> focus) {
  /** Rows of one space. Its headers describe {@code population}, of which they are a part. */
  record Piece(Table table, Rows population) {
    static Piece of(Table table) {
      return new Piece(table, table.rows());
    }
  }

  static Scope of(Inspection in, Subset subset) {
    Flow flow = in.flow();
    return switch (subset) {
      case Subset.Whole whole ->
          new Scope(whole(flow, whole), flow.checks(), Exit.of(flow), null, Set.of());
      case Subset.Failing failing -> failing(in, failing);
      case Subset.At at ->
          Point.find(flow, at.point())
              .map(point -> at(flow, point, at.part()))
              .orElse(
                  new Scope(
                      List.of(Piece.of(empty(flow.source()))),
                      List.of(),
                      List.of(),
                      null,
                      Set.of()));
    };
  }

  /** The records that could not be split into cells, as a table like any other. */
  static Optional<Table> malformed(Flow flow) {
    return flow.reads().stream()
        .filter(read -> read.batch().malformed() > 0)
        .findFirst()
        .map(
            read -> {
              String sql =
                  "SELECT line::BIGINT, file, reason, text FROM ("
                      + read.batch().malformedSelect()
                      + ") ORDER BY file, line";
              Space space =
                  Space.Made.of(
                      new Query(sql, List.of(), Span.NONE),
                      List.of(Sql.BIGINT, Sql.TEXT, Sql.TEXT, Sql.TEXT),
                      read);
              List<Term> terms = space.terms();
              return new Table(
                  Rows.all(space),
                  List.of(
                      Slot.read("record", terms.get(3), false),
                      Slot.read("why it is malformed", terms.get(2), false)),
                  terms.get(1));
            });
  }

  static List<Check> checksOf(Flow flow, String rule) {
    return flow.checks().stream().filter(check -> check.label().name().equals(rule)).toList();
  }

  private static List<Piece> whole(Flow flow, Subset.Whole whole) {
    Table judged = judged(flow);
    return switch (whole) {
      case ALL -> all(flow);
      case JUDGED -> List.of(Piece.of(judged));
      case GOOD -> List.of(Piece.of(data(flow, flow.good())));
      case QUARANTINED -> orNone(quarantined(flow), judged);
      case UNREADABLE -> List.of(new Piece(judged.only(flow.unreadable()), judged.rows()));
      case MALFORMED -> orNone(malformed(flow).map(Piece::of).stream().toList(), judged);
      // The listing narrows these to the rows that differ.
      case NEWLY_QUARANTINED, RELEASED ->
          List.of(
              Piece.of(
                  Inspection.same(judged.space(), flow.source().space())
                      ? judged.only(flow.source().rows())
                      : data(flow, flow.source())));
    };
  }

  // Terms hold for a whole space, so a duplicate can be shown with the types that it never reached.
  private static List<Piece> all(Flow flow) {
    Table judged = judged(flow);
    List<Piece> pieces = new ArrayList<>();
    for (Stop stop : flow.stops()) {
      if (Inspection.same(stop.before().space(), judged.space())) {
        pieces.addFirst(new Piece(judged.only(stop.before().rows()), judged.rows()));
        break;
      }
      Exit.at(stop).forEach(exit -> pieces.add(Piece.of(data(flow, exit.table()))));
    }
    return orNone(pieces, judged);
  }

  private static List<Piece> quarantined(Flow flow) {
    Table judged = judged(flow);
    Map<String, List<Table>> bySpace = new LinkedHashMap<>();
    flow.splits()
        .forEach(
            split ->
                bySpace
                    .computeIfAbsent(split.quarantined().space().key(), _ -> new ArrayList<>())
                    .add(split.quarantined()));
    List<Piece> pieces = new ArrayList<>();
    for (List<Table> tables : bySpace.values()) {
      Table last = tables.getLast();
      Rows rows = Rows.any(last.space(), tables.stream().map(Table::rows).toList());
      pieces.add(
          Inspection.same(last.space(), judged.space())
              ? new Piece(judged.only(rows), judged.rows())
              : Piece.of(data(flow, last.only(rows))));
    }
    return pieces;
  }

  private static Scope failing(Inspection in, Subset.Failing failing) {
    Flow flow = in.flow();
    Table judged = judged(flow);
    List<Piece> pieces = new ArrayList<>();
    for (Split split : flow.splits()) {
      List<Check> checks = split.rules().get(failing.rule());
      if (checks != null) {
        Rows rows =
            switch (failing.share()) {
              case ALL -> Split.failures(checks);
              case ONLY -> Split.failures(checks).minus(stoppedByOthers(split, failing.rule()));
              case EMPTY -> Failures.empty(in, checks.getLast());
            };
        Table table = checks.getLast().judged();
        boolean usual =
            Inspection.same(table.space(), judged.space())
                && checks.getLast().reads().stream()
                    .allMatch(
                        read -> judged.terms().contains(read.term()) || read.pending().isPresent());
        pieces.add(new Piece((usual ? judged : data(flow, table)).only(rows), table.rows()));
      }
    }
    return new Scope(
        orNone(pieces, judged),
        flow.checks(),
        Exit.of(flow),
        null,
        namesRead(checksOf(flow, failing.rule())));
  }

  private static Rows stoppedByOthers(Split split, String rule) {
    return Rows.any(
        split.quarantined().space(),
        split.checks().stream()
            .filter(check -> check.label().stops() && !check.label().name().equals(rule))
            .map(Check::failures)
            .toList());
  }

  private static Scope at(Flow flow, Point point, Subset.Part part) {
    Table standing = point.isRule() ? point.before() : point.after();
    boolean source = point.stop().kind() == Stop.Kind.SOURCE;
    Table shown = source ? standing : data(flow, standing);
    List<Piece> pieces =
        switch (part) {
          case STANDING -> List.of(Piece.of(shown));
          case CHANGED -> List.of(new Piece(shown.only(changed(flow, point)), shown.rows()));
          case REMOVED ->
              source
                  ? whole(flow, Subset.Whole.MALFORMED)
                  : point.exits().stream()
                      .map(exit -> new Piece(data(flow, exit.table()), exit.table().rows()))
                      .toList();
        };
    List<Check> checks =
        point.isRule()
            ? point.checks()
            : point.stop().kind() == Stop.Kind.TYPES
                ? flow.checks().stream().filter(check -> check.original() != null).toList()
                : point.stop().splits().stream().flatMap(split -> split.checks().stream()).toList();
    Set<String> focus = new HashSet<>(namesRead(point.checks()));
    if (point.stop().kind() == Stop.Kind.STEP) {
      List<Term> key =
          point.stop().movements().stream().flatMap(movement -> movement.key().stream()).toList();
      Stream.of(
              point.rewritten().keySet(),
              point.added(),
              standing.without(slot -> !key.contains(slot.typed())).columns())
          .flatMap(Collection::stream)
          .forEach(slot -> focus.add(slot.name().toLowerCase(Locale.ROOT)));
    }
    return new Scope(orNone(pieces, shown), checks, point.exits(), point, focus);
  }

  /** At the types every value changes its type, so only those that are lost count. */
  static Rows changed(Flow flow, Point point) {
    Space space = point.after().space();
    if (point.stop().kind() == Stop.Kind.TYPES) {
      return flow.unreadable();
    }
    List<Rows> differing = new ArrayList<>();
    point
        .rewritten()
        .forEach(
            (slot, old) -> {
              List<Term> pair = List.of(Inspection.text(slot.term()), Inspection.text(old.term()));
              differing.add(
                  Inspection.where(
                      space, pair.getFirst() + " IS DISTINCT FROM " + pair.getLast(), pair));
            });
    return point.after().rows().and(Rows.any(space, differing));
  }

  static Set<String> namesRead(List<Check> checks) {
    return checks.stream()
        .flatMap(check -> check.reads().stream())
        .flatMap(slot -> Stream.of(slot.name(), slot.subject()))
        .map(name -> name.toLowerCase(Locale.ROOT))
        .collect(toSet());
  }

  /** The typed rows, with the columns that post steps add to them. */
  private static Table judged(Flow flow) {
    Table table = flow.typed();
    List<Slot> columns = new ArrayList<>(table.columns());
    Set<Term> known = Set.copyOf(table.terms());
    flow.stops().reversed().stream()
        .map(Stop::after)
        .filter(last -> Inspection.same(last.space(), table.space()))
        .findFirst()
        .ifPresent(
            last ->
                columns.addAll(
                    last.without(
                            slot ->
                                known.contains(slot.term()) || table.find(slot.name()).isPresent())
                        .columns()));
    return data(flow, table.withColumns(columns));
  }

  /** Without the lineage that an earlier stage added. */
  private static Table data(Flow flow, Table table) {
    return table.without(slot -> flow.stage().lineage().covers(slot.name()));
  }

  private static List<Piece> orNone(List<Piece> pieces, Table columns) {
    return pieces.isEmpty() ? List.of(new Piece(empty(columns), columns.rows())) : pieces;
  }

  private static Table empty(Table table) {
    return table.only(Rows.none(table.space()));
  }
}
