package dev.assay.engine.eval;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.duck.Session;
import dev.assay.engine.sql.Term;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.roaringbitmap.BitSetUtil;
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

  private final Session session;
  private final IdentityHashMap<RoaringBitmap, Map<Term, String>> known = new IdentityHashMap<>();
  private int variables;

  Membership(Session session) {
    this.session = session;
  }

  /** The clauses that keep the rows of a set, in order. */
  String only(Term id, RoaringBitmap rows) {
    if (rows.isEmpty() || rows.getLongCardinality() > LISTED_ROWS || isRange(rows)) {
      return " WHERE " + contains(id, rows);
    }
    String numbers = rows.stream().mapToObj(Integer::toString).collect(joining(", "));
    return " WHERE %s AND %s IN (SELECT unnest([%s]::BIGINT[])) ORDER BY %s"
        .formatted(range(id, rows), id, numbers, id);
  }

  /**
   * The same, packed into full vectors. Long expressions cost more for each vector than for a few
   * rows in it.
   */
  String gathered(Term id, RoaringBitmap rows) {
    return " WHERE " + contains(id, rows) + " ORDER BY " + id;
  }

  /** A condition that holds for the rows of a set. */
  String contains(Term id, RoaringBitmap rows) {
    if (rows.isEmpty()) {
      return "false";
    }
    if (isRange(rows)) {
      return range(id, rows);
    }
    return known
        .computeIfAbsent(rows, _ -> new HashMap<>())
        .computeIfAbsent(
            id,
            _ ->
                "("
                    + range(id, rows)
                    + " AND "
                    + pieces(
                        id,
                        rows,
                        BitSetUtil.toLongArray(rows),
                        rows.first() / PIECE,
                        rows.last() / PIECE)
                    + ")");
  }

  private String pieces(Term id, RoaringBitmap rows, long[] words, long first, long last) {
    if (first < last) {
      long middle = (first + last + 1) / 2;
      return "CASE WHEN %s < %d THEN %s ELSE %s END"
          .formatted(
              id,
              middle * PIECE,
              pieces(id, rows, words, first, middle - 1),
              pieces(id, rows, words, middle, last));
    }
    if (!rows.intersects(first * PIECE, (first + 1) * PIECE)) {
      return "false";
    }
    String variable = "rows" + variables++;
    session.execute(
        "SET VARIABLE " + variable + " = ?::BLOB::BIT",
        (Object) Bits.write(words, first * PIECE, PIECE));
    return "get_bit(getvariable('%s'), (%s & %d)::INTEGER) = 1".formatted(variable, id, PIECE - 1);
  }

  private static String range(Term id, RoaringBitmap rows) {
    return "(" + id + " BETWEEN " + rows.first() + " AND " + rows.last() + ")";
  }

  private static boolean isRange(RoaringBitmap rows) {
    return rows.getLongCardinality() == rows.last() - rows.first() + 1L;
  }
}
