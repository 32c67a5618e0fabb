package dev.assay.engine.inspect;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.expr.Expressions;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Table;
import dev.assay.engine.sql.Sql;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The rows of a view, in order. It holds only their numbers: values are read page by page. */
public final class Listing {
  /**
   * A column of the listing.
   *
   * @param focused whether the rule or step that is being looked at reads or writes it
   */
  public record Heading(String name, String type, boolean numeric, boolean focused) {}

  /** Rows of one space. */
  record Segment(int depth, Scope.Piece piece, RoaringBitmap rows) {
    Table table() {
      return piece.table();
    }

    Segment among(RoaringBitmap some) {
      return new Segment(depth, piece, RoaringBitmap.and(rows, some));
    }

    /** One more than its highest row number. */
    int reach() {
      return rows.isEmpty() ? 0 : rows.last() + 1;
    }
  }

  /** A sorted order: each entry is a row's number plus the reach of the segments before its own. */
  static final class Order {
    final String key;
    final int[] places;

    Order(String key, int[] places) {
      this.key = key;
      this.places = places;
    }
  }

  final Scope scope;
  final List<Segment> segments;
  final @Nullable Order order;
  private final View view;
  private final List<Heading> columns;
  private final boolean wholeMatch;
  private final long size;

  Listing(
      View view, Scope scope, List<Segment> segments, @Nullable Order order, boolean wholeMatch) {
    this.view = view;
    this.scope = scope;
    this.segments = segments;
    this.order = order;
    this.wholeMatch = wholeMatch;
    size = segments.stream().mapToLong(segment -> segment.rows.getLongCardinality()).sum();
    Map<String, Heading> byName = new LinkedHashMap<>();
    for (Segment segment : segments) {
      for (Slot slot : segment.table().columns()) {
        String name = slot.name().toLowerCase(Locale.ROOT);
        String type = slot.term().type();
        byName.putIfAbsent(
            name,
            new Heading(
                slot.name(), typeName(slot), isNumeric(type), scope.focus().contains(name)));
      }
    }
    columns = List.copyOf(byName.values());
  }

  public View view() {
    return view;
  }

  public List<Heading> columns() {
    return columns;
  }

  public long size() {
    return size;
  }

  /** Whether the search found whole values, and so left out cells that only hold its text. */
  public boolean isWholeMatch() {
    return wholeMatch;
  }

  /** The same for two listings whose headers describe the same rows. */
  public String populationKey() {
    return segments.getFirst().piece().population().key();
  }

  public RowId at(long position) {
    long place = order == null ? position : order.places[(int) position];
    for (Segment segment : segments) {
      if (place < extent(segment)) {
        return new RowId(
            segment.depth, order == null ? segment.rows.select((int) place) : (int) place);
      }
      place -= extent(segment);
    }
    throw new IndexOutOfBoundsException(position);
  }

  /** Up to {@code count} rows in order. {@code reader} gives those of one segment by number. */
  <T> List<T> read(
      long first, int count, BiFunction<Segment, RoaringBitmap, Map<Integer, T>> reader) {
    List<RowId> ids =
        LongStream.range(first, Math.min(first + count, size)).mapToObj(this::at).toList();
    Map<RowId, T> read = new HashMap<>();
    for (Segment segment : segments) {
      RoaringBitmap own =
          RoaringBitmap.bitmapOf(
              ids.stream()
                  .filter(id -> id.depth() == segment.depth)
                  .mapToInt(RowId::number)
                  .toArray());
      own.and(segment.rows);
      if (!own.isEmpty()) {
        reader
            .apply(segment, own)
            .forEach((number, row) -> read.put(new RowId(segment.depth, number), row));
      }
    }
    return ids.stream().map(id -> requireNonNull(read.get(id))).toList();
  }

  public OptionalLong positionOf(RowId row) {
    long before = 0;
    for (Segment segment : segments) {
      if (segment.depth == row.depth() && segment.rows.contains(row.number())) {
        return OptionalLong.of(
            order == null
                ? before + segment.rows.rankLong(row.number()) - 1
                : indexOf(order.places, before + row.number()));
      }
      before += extent(segment);
    }
    return OptionalLong.empty();
  }

  /** A type as a contract would name it. */
  public static String typeName(Slot column) {
    String sqlType = column.term().type();
    if (sqlType.equals(Sql.TEXT) || sqlType.startsWith("ENUM")) {
      return "text";
    }
    return sqlType.endsWith("]")
        ? "list"
        : Expressions.readingLike(sqlType)
            .map(reading -> reading.type().label())
            .orElse(sqlType.replaceFirst("\\(.*", "").toLowerCase(Locale.ROOT));
  }

  static boolean isNumeric(String sqlType) {
    return sqlType.matches("U?\\w*INT(EGER)?|DOUBLE|FLOAT|DECIMAL\\([\\d,]+\\)");
  }

  private long extent(Segment segment) {
    return order == null ? segment.rows.getLongCardinality() : segment.reach();
  }

  private static int indexOf(int[] places, long place) {
    int index = 0;
    while (places[index] != place) {
      index++;
    }
    return index;
  }
}
