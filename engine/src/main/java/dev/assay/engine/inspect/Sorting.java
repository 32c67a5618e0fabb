package dev.assay.engine.inspect;

import dev.assay.engine.core.Keys;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts a listing once, so that any page of it is as quick as the first. */
final class Sorting {
  private Sorting() {}

  static Listing.@Nullable Order order(
      Inspection in,
      List<Listing.Segment> segments,
      View.@Nullable Sort sort,
      @Nullable Listing previous) {
    if (sort == null) {
      return null;
    }
    List<Term> values =
        segments.stream()
            .map(
                segment ->
                    segment
                        .table()
                        .find(sort.column())
                        .map(Slot::term)
                        .orElse(Term.nothing(Sql.TEXT)))
            .toList();
    String key = Keys.of(values, sort.descending());
    if (previous != null
        && previous.order != null
        && previous.order.key.equals(key)
        && sameRows(previous.segments, segments)) {
      return previous.order;
    }
    in.evaluator().session().job().begin("Sorting");
    boolean oneType = values.stream().map(Term::type).distinct().count() == 1;
    List<String> parts = new ArrayList<>();
    long before = 0;
    for (int i = 0; i < segments.size(); i++) {
      Listing.Segment segment = segments.get(i);
      Term value = oneType ? values.get(i) : Inspection.text(values.get(i));
      parts.add(
          "SELECT %d + %s AS place, %s AS value FROM %s"
              .formatted(
                  before,
                  segment.table().space().id(),
                  value,
                  in.evaluator()
                      .relation(segment.table().space(), segment.rows(), List.of(value))));
      before += segment.reach();
    }
    String direction = sort.descending() ? " DESC NULLS LAST, " : " ASC NULLS LAST, ";
    // Numbers in a column of text would otherwise come as 1, 10, 2.
    String numbersFirst =
        !oneType || values.getFirst().isText() ? "TRY_CAST(value AS DOUBLE)" + direction : "";
    IntBuffer places =
        IntBuffer.allocate(
            segments.stream().mapToInt(segment -> segment.rows().getCardinality()).sum());
    in.query(
        "SELECT place::INTEGER FROM ("
            + String.join(" UNION ALL ", parts)
            + ") ORDER BY "
            + numbersFirst
            + "value"
            + direction
            + "place",
        row -> places.put((int) row.number(0)));
    return new Listing.Order(key, places.array());
  }

  private static boolean sameRows(List<Listing.Segment> some, List<Listing.Segment> others) {
    return some.stream()
        .map(Listing.Segment::rows)
        .toList()
        .equals(others.stream().map(Listing.Segment::rows).toList());
  }
}
