package dev.assay.engine.inspect;

import dev.assay.engine.flow.Check;
import dev.assay.engine.intake.Origin;
import dev.assay.engine.plan.Label;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.sql.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Reads the rows in view. It judges only those, so it need not wait for a rule's totals. */
public final class Pages {
  private final Inspection in;
  private final Scope scope;
  private final Listing.Segment segment;
  private final RoaringBitmap rows;
  private final Space space;

  private Pages(Inspection in, Scope scope, Listing.Segment segment, RoaringBitmap rows) {
    this.in = in;
    this.scope = scope;
    this.segment = segment;
    this.rows = rows;
    space = segment.table().space();
  }

  public static Page read(
      Inspection in,
      Listing listing,
      long first,
      int count,
      List<String> columns,
      PageMemory memory) {
    List<Page.Entry> entries =
        listing.read(
            first,
            count,
            (segment, rows) ->
                new Pages(in, listing.scope, segment, rows).entries(columns, memory));
    return new Page(first, entries, Set.copyOf(columns));
  }

  /** A column with what it takes to fill its cells. */
  private record Source(String name, Term value, Optional<Term> original, Optional<Term> earlier) {}

  /** A check with those of the page's rows that fail it. */
  private record Failed(Label label, Set<String> reads, RoaringBitmap rows) {}

  private List<Source> sources(List<String> columns) {
    Point point = scope.point();
    Map<Slot, Slot> rewritten = point == null ? Map.of() : point.rewritten();
    List<Source> sources = new ArrayList<>();
    for (String name : columns) {
      segment
          .table()
          .find(name)
          .ifPresent(
              slot ->
                  sources.add(
                      new Source(
                          name,
                          slot.term(),
                          in.original(space, slot),
                          Optional.ofNullable(rewritten.get(slot)).map(Slot::term))));
    }
    return sources;
  }

  private Map<Integer, Page.Entry> entries(List<String> columns, PageMemory memory) {
    List<Source> sources = sources(columns);
    Map<Integer, Map<Term, String>> values =
        memory.values(
            in,
            space,
            rows,
            sources.stream()
                .flatMap(
                    source -> Stream.of(Optional.of(source.value), source.original, source.earlier))
                .flatMap(Optional::stream)
                .toList());
    Map<Integer, Origin> origins = Origins.of(in, segment.depth(), segment.table(), rows);
    List<Failed> failures = failures();
    Map<Integer, Fate> fates = fates();
    RoaringBitmap fresh = Delta.freshAmong(in, space, rows);
    Map<Integer, Page.Entry> entries = new HashMap<>();
    for (int row : rows) {
      List<Failed> failed =
          failures.stream().filter(failure -> failure.rows.contains(row)).toList();
      Map<String, Page.Cell> cells = new HashMap<>();
      sources.forEach(
          source ->
              cells.put(source.name, cell(source, values.getOrDefault(row, Map.of()), failed)));
      Fate fate = fates.getOrDefault(row, Fate.ONWARD);
      entries.put(
          row,
          new Page.Entry(
              new RowId(segment.depth(), row),
              origins.get(row),
              fate,
              fate == Fate.QUARANTINED && fresh.contains(row),
              failed.stream().map(Failed::label).distinct().toList(),
              cells));
    }
    return entries;
  }

  private static Page.Cell cell(Source source, Map<Term, String> values, List<Failed> failed) {
    String value = values.get(source.value);
    String original = value == null ? source.original.map(values::get).orElse(null) : null;
    String earlier = source.earlier.map(values::get).orElse(null);
    boolean changed =
        source.earlier.isPresent() && original == null && differs(earlier, value, source.value);
    String name = source.name.toLowerCase(Locale.ROOT);
    return new Page.Cell(
        original == null ? value : original,
        original != null,
        changed ? new Page.Change(earlier) : null,
        failed.stream()
            .filter(failure -> failure.reads.contains(name))
            .map(Failed::label)
            .distinct()
            .toList());
  }

  /** Whether a value changed in more than how a number is written: 5 is 5.0, but 007 is not 7. */
  static boolean differs(@Nullable String before, @Nullable String after, Term now) {
    if (before == null || after == null || !Listing.isNumeric(now.type())) {
      return !Objects.equals(before, after);
    }
    UnaryOperator<String> plain =
        number -> number.contains(".") ? number.replaceFirst("\\.?0*$", "") : number;
    return !plain.apply(before).equals(plain.apply(after));
  }

  private List<Failed> failures() {
    List<Failed> failures = new ArrayList<>();
    for (Check check : scope.checks()) {
      if (Inspection.same(check.judged().space(), space)) {
        in.evaluator()
            .glance(check.failures(), rows)
            .filter(failing -> !failing.isEmpty())
            .ifPresent(
                failing ->
                    failures.add(
                        new Failed(check.label(), Scope.namesRead(List.of(check)), failing)));
      }
    }
    return failures;
  }

  private Map<Integer, Fate> fates() {
    Map<Integer, Fate> fates = new HashMap<>();
    if (segment.depth() == RowId.MALFORMED) {
      rows.stream().forEach(row -> fates.put(row, Fate.MALFORMED));
    }
    for (Exit exit : scope.exits()) {
      if (Inspection.same(exit.table().space(), space)) {
        Optional<RoaringBitmap> leaving = in.evaluator().glance(exit.table().rows(), rows);
        Fate fate = leaving.isPresent() ? exit.fate() : Fate.UNKNOWN;
        leaving.orElse(rows).stream().forEach(row -> fates.putIfAbsent(row, fate));
      }
    }
    return fates;
  }
}
