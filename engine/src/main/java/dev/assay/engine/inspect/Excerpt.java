package dev.assay.engine.inspect;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Check;
import dev.assay.engine.intake.Origin;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Rows as they may leave the stage: masked, each with its line and the rules that it fails. */
public final class Excerpt {
  private static final int ROWS_AT_ONCE = 50_000;
  private static final int CELLS_AT_ONCE = 1_000_000;

  /** How a spreadsheet should take a value. */
  public enum Form {
    TEXT,
    NUMBER,
    FLAG,
    DAY,
    MOMENT
  }

  /** {@code text} is null for a null, and the original text where a value did not convert. */
  public record Cell(@Nullable String text, Form form, boolean failed) {}

  /** One row, with a cell for each column. */
  public record Line(@Nullable Origin origin, List<Check> failed, List<Cell> cells) {
    /** Why the row fails, for someone who does not have the contract. */
    public String reasons() {
      return failed.stream()
          .map(
              check ->
                  check.label().name()
                      + (check.label().stops() ? "" : " [" + check.label().severity().word() + "]")
                      + ": "
                      + check.sql())
          .distinct()
          .collect(joining("; "));
    }
  }

  private record Failed(Check check, Set<String> reads, RoaringBitmap rows) {}

  private final Inspection in;
  private final Listing listing;

  /** False for the target's own rows, which are masked already and have no reasons to show. */
  private final boolean traced;

  private final List<String> columns;

  private Excerpt(Inspection in, Listing listing, boolean traced) {
    this.in = in;
    this.listing = listing;
    this.traced = traced;
    Set<String> seen = new HashSet<>();
    columns =
        listing.segments.stream()
            .flatMap(segment -> outgoing(segment).names().stream())
            .filter(name -> seen.add(name.toLowerCase(Locale.ROOT)))
            .toList();
  }

  /** The good rows as the target would hold them. */
  public static Excerpt good(Inspection in) {
    Table output = in.flow().output();
    Scope.Piece piece = Scope.Piece.of(output);
    Listing.Segment segment =
        new Listing.Segment(in.depthOf(output.space()), piece, in.evaluator().set(output.rows()));
    Scope scope = new Scope(List.of(piece), List.of(), List.of(), null, Set.of());
    return new Excerpt(in, new Listing(View.ALL, scope, List.of(segment), null, false), false);
  }

  /**
   * What a grid shows, in its order. A watch is left out, since it could spell out a masked value.
   */
  public static Excerpt of(Inspection in, View view) {
    return new Excerpt(in, Listings.list(in, view.watching(""), null), true);
  }

  /** Those of its rows that have these numbers. All must be of one space. */
  Excerpt only(RoaringBitmap rows) {
    List<Listing.Segment> segments =
        listing.segments.stream().map(segment -> segment.among(rows)).toList();
    return new Excerpt(
        in, new Listing(listing.view(), listing.scope, segments, null, false), traced);
  }

  public List<String> columns() {
    return columns;
  }

  public long size() {
    return listing.size();
  }

  public List<Line> first(int count) {
    return read(0, count);
  }

  /** Every row in order, a part at a time, so that memory does not grow with their number. */
  public Iterable<Line> lines() {
    int step = Math.clamp(CELLS_AT_ONCE / Math.max(1, columns.size()), 1, ROWS_AT_ONCE);
    return () ->
        new Iterator<>() {
          private Iterator<Line> part = Collections.emptyIterator();
          private long position;

          @Override
          public boolean hasNext() {
            return position < size();
          }

          @Override
          public Line next() {
            if (!part.hasNext()) {
              part = read(position, step).iterator();
            }
            position++;
            return part.next();
          }
        };
  }

  /** The rows with their types, in the file's order. */
  public Table table() {
    List<Table> parts = new ArrayList<>();
    for (Listing.Segment segment : listing.segments) {
      Space space = segment.table().space();
      String numbers =
          "SELECT "
              + space.id()
              + " FROM "
              + in.evaluator().relation(space, segment.rows(), List.of());
      // The SQL names variables of this session, so it is no key for the cache.
      Rows rows =
          new Rows.Selected(
              space, UUID.randomUUID().toString(), new Query(numbers, List.of(), Span.NONE));
      parts.add(outgoing(segment).only(rows));
    }
    return Stack.of(parts, Span.NONE);
  }

  private Table outgoing(Listing.Segment segment) {
    if (!traced) {
      return segment.table();
    }
    Stage stage = in.flow().stage();
    boolean withheld = segment.depth() == RowId.MALFORMED && stage.masks();
    return in.flow()
        .outbound()
        .prepare(segment.table())
        .without(
            slot -> stage.lineage().covers(slot.name()) || (withheld && slot.isCalled("record")));
  }

  private List<Line> read(long first, int count) {
    in.evaluator().session().job().advance((double) first / Math.max(1, size()));
    return listing.read(first, count, this::linesOf);
  }

  private Map<Integer, Line> linesOf(Listing.Segment segment, RoaringBitmap rows) {
    Space space = segment.table().space();
    Table table = outgoing(segment);
    List<Term> values =
        columns.stream()
            .map(name -> table.find(name).map(Slot::term).orElse(Term.nothing(Sql.TEXT)))
            .toList();
    List<Optional<Term>> originals = columns.stream().map(name -> original(segment, name)).toList();
    List<Form> forms = values.stream().map(Excerpt::formOf).toList();
    List<String> keys = columns.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    List<Term> texts =
        Stream.concat(
                values.stream().map(Inspection::text), originals.stream().flatMap(Optional::stream))
            .distinct()
            .toList();
    int[] valueAt =
        values.stream().mapToInt(value -> texts.indexOf(Inspection.text(value)) + 1).toArray();
    int[] originalAt =
        originals.stream()
            .mapToInt(original -> original.map(texts::indexOf).orElse(-1) + 1)
            .toArray();
    List<Failed> failures = failures(space);
    Map<Integer, Origin> origins =
        traced ? Origins.of(in, segment.depth(), segment.table(), rows) : Map.of();
    String sql =
        "SELECT "
            + space.id()
            + texts.stream().map(text -> ", " + text).collect(joining())
            + " FROM "
            + in.evaluator().relation(space, rows, texts);
    Map<Integer, Line> lines = new HashMap<>();
    in.query(
        sql,
        row -> {
          int number = (int) row.number(0);
          List<Failed> failed =
              failures.isEmpty()
                  ? failures
                  : failures.stream().filter(failure -> failure.rows.contains(number)).toList();
          List<Cell> cells = new ArrayList<>(valueAt.length);
          for (int i = 0; i < valueAt.length; i++) {
            String key = keys.get(i);
            boolean marked =
                !failed.isEmpty()
                    && failed.stream().anyMatch(failure -> failure.reads.contains(key));
            String text = row.text(valueAt[i]);
            cells.add(
                text == null && originalAt[i] > 0
                    ? new Cell(row.text(originalAt[i]), Form.TEXT, marked)
                    : new Cell(text, forms.get(i), marked));
          }
          lines.put(
              number,
              new Line(origins.get(number), failed.stream().map(Failed::check).toList(), cells));
          return true;
        });
    return lines;
  }

  private Optional<Term> original(Listing.Segment segment, String column) {
    return segment
        .table()
        .find(column)
        .filter(_ -> traced)
        .flatMap(
            slot ->
                in.original(segment.table().space(), slot)
                    .map(text -> in.flow().outbound().original(slot, text)));
  }

  private List<Failed> failures(Space space) {
    return listing.scope.checks().stream()
        .filter(check -> Inspection.same(check.judged().space(), space))
        .map(
            check ->
                new Failed(
                    check, Scope.namesRead(List.of(check)), in.evaluator().set(check.failures())))
        .filter(failure -> !failure.rows.isEmpty())
        .toList();
  }

  private static Form formOf(Term value) {
    return switch (value.type()) {
      case Sql.BOOLEAN -> Form.FLAG;
      case "DATE" -> Form.DAY;
      case "TIMESTAMP" -> Form.MOMENT;
      default -> Listing.isNumeric(value.type()) ? Form.NUMBER : Form.TEXT;
    };
  }
}
