package dev.assay.engine.eval;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.duck.Session;
import dev.assay.engine.sql.Term;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/** Brings sets of row numbers into SQL, as variables of one session. */
final class Membership {
  /** Up to this many rows are listed by number, which lets DuckDB skip all others. */
  private static final int LISTED_ROWS = 1024;

  /**
   * DuckDB copies a constant for every 2,048 rows that it looks at, so one bit string for a whole
   * space would take quadratic time. It is cut into pieces of this many rows.
   */
  private static final long PIECE = 1 << 19;

  /** A set is equal only to itself. */
  private record Asked(Term id, RowSet rows, long piece) {}

  private final Session session;
  private final IdentityHashMap<RoaringBitmap, RowSet> sets = new IdentityHashMap<>();
  private final Map<Asked, String> known = new HashMap<>();
  private int variables;

  Membership(Session session) {
    this.session = session;
  }

  /** The clauses that keep the rows of a set, in order. */
  String only(Term id, RoaringBitmap rows) {
    return only(id, sets.computeIfAbsent(rows, RowSet::of));
  }

  String only(Term id, RowSet rows) {
    if (rows.count() == 0 || rows.count() > LISTED_ROWS || isRange(rows)) {
      return " WHERE " + contains(id, rows);
    }
    String numbers = rows.bitmap().stream().mapToObj(Integer::toString).collect(joining(", "));
    return " WHERE %s AND %s IN (SELECT unnest([%s]::BIGINT[])) ORDER BY %s"
        .formatted(range(id, rows), id, numbers, id);
  }

  /**
   * The same, packed into full vectors. Long expressions cost more for each vector than for a few
   * rows in it.
   */
  String gathered(Term id, RowSet rows) {
    return " WHERE " + contains(id, rows) + " ORDER BY " + id;
  }

  /** A condition that holds for the rows of a set. */
  String contains(Term id, RowSet rows) {
    return contains(id, rows, 1);
  }

  /**
   * The same for gathered rows that are one in {@code spread}, where pieces may be as much longer.
   */
  String contains(Term id, RowSet rows, long spread) {
    if (rows.count() == 0) {
      return "false";
    }
    if (isRange(rows)) {
      return range(id, rows);
    }
    if (rows.last() < Long.SIZE - 1) {
      return "(%s AND (%d::BIGINT >> %s) & 1 = 1)".formatted(range(id, rows), rows.words()[0], id);
    }
    long piece =
        Long.highestOneBit(Math.min(PIECE * spread, 2L * Math.max(rows.last(), Long.SIZE)));
    return known.computeIfAbsent(
        new Asked(id, rows, piece),
        asked ->
            "(%s AND %s)"
                .formatted(
                    range(id, rows),
                    pieces(asked, rows.words(), rows.first() / piece, rows.last() / piece)));
  }

  private String pieces(Asked asked, long[] words, long first, long last) {
    if (first < last) {
      long middle = (first + last + 1) / 2;
      return "CASE WHEN %s < %d THEN %s ELSE %s END"
          .formatted(
              asked.id,
              middle * asked.piece,
              pieces(asked, words, first, middle - 1),
              pieces(asked, words, middle, last));
    }
    byte[] bits = Bits.write(words, first * asked.piece, asked.piece);
    if (Arrays.equals(bits, new byte[bits.length])) {
      return "false";
    }
    String variable = "rows" + variables++;
    session.execute("SET VARIABLE " + variable + " = ?::BLOB::BIT", (Object) bits);
    return "get_bit(getvariable('%s'), (%s & %d)::INTEGER) = 1"
        .formatted(variable, asked.id, asked.piece - 1);
  }

  private static String range(Term id, RowSet rows) {
    return "(" + id + " BETWEEN " + rows.first() + " AND " + rows.last() + ")";
  }

  private static boolean isRange(RowSet rows) {
    return rows.count() == rows.last() - rows.first() + 1L;
  }
}
