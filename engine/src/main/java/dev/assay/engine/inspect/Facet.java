package dev.assay.engine.inspect;

import dev.assay.engine.rel.Space;
import dev.assay.engine.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A value, or null where it is empty, and the number of rows that have it. */
public record Facet(Optional<String> value, long rows) {
  /** A column's commonest values that hold {@code part}, under every filter but its own. */
  public static List<Facet> of(Inspection in, View view, String column, String part, int most) {
    Listing listing = Listings.list(in, view.filtered(column, Set.of()).sorted(null), null);
    List<String> parts = new ArrayList<>();
    for (Listing.Segment segment : listing.segments) {
      Space space = segment.table().space();
      segment
          .table()
          .find(column)
          .map(slot -> in.shown(space, slot))
          .ifPresent(
              text ->
                  parts.add(
                      "SELECT "
                          + text
                          + " AS value FROM "
                          + in.evaluator().relation(space, segment.rows(), List.of(text))));
    }
    String holding =
        part.isEmpty() ? "" : " WHERE contains(lower(value), lower(" + Sql.text(part) + "))";
    return commonest(in, parts, holding, most);
  }

  /** Each of {@code parts} selects a column called value. {@code where} may be empty. */
  static List<Facet> commonest(Inspection in, List<String> parts, String where, int most) {
    if (parts.isEmpty()) {
      return List.of();
    }
    return in.query(
        "SELECT value, count(*) AS times FROM (%s)%s GROUP BY value ORDER BY times DESC, value LIMIT %s"
            .formatted(String.join(" UNION ALL ", parts), where, most),
        row -> new Facet(Optional.ofNullable(row.text(0)), row.number(1)));
  }
}
