package dev.assay.engine.inspect;

import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Works out which rows a view shows. */
public final class Listings {
  private Listings() {}

  /** {@code previous} lends its sorted order where the rows and the sort are the same. */
  public static Listing list(Inspection in, View view, @Nullable Listing previous) {
    Scope scope = Scope.of(in, view.subset());
    List<Listing.Segment> segments = new ArrayList<>();
    for (Scope.Piece piece : pieces(in, scope, view)) {
      segments.add(
          new Listing.Segment(
              in.depthOf(piece.table().space()), piece, rowsOf(in, piece.table(), view)));
    }
    boolean whole = false;
    List<Listing.Segment> found = segments;
    if (!view.search().isEmpty()) {
      if (!view.partial()) {
        found = searched(in, segments, view.search(), true);
        whole = found.stream().anyMatch(segment -> !segment.rows().isEmpty());
      }
      if (!whole) {
        found = searched(in, segments, view.search(), false);
      }
    }
    List<Listing.Segment> filled =
        found.stream().filter(segment -> !segment.rows().isEmpty()).toList();
    List<Listing.Segment> shown = filled.isEmpty() ? found.subList(0, 1) : filled;
    return new Listing(view, scope, shown, Sorting.order(in, shown, view.sort(), previous), whole);
  }

  /**
   * The same rows in the same order, to be judged by a newer flow before its totals are in. Empty
   * where that flow has other rows.
   */
  public static Optional<Listing> carryOver(Inspection in, Listing old) {
    View view = old.view();

    Scope scope = Scope.of(in, view.subset());
    List<Scope.Piece> pieces = pieces(in, scope, view);
    List<Listing.Segment> segments = new ArrayList<>();
    for (Listing.Segment segment : old.segments) {
      pieces.stream()
          .filter(piece -> Inspection.same(piece.table().space(), segment.table().space()))
          .findFirst()
          .ifPresent(
              piece -> segments.add(new Listing.Segment(segment.depth(), piece, segment.rows())));
    }
    return segments.size() == old.segments.size()
        ? Optional.of(new Listing(old.view(), scope, segments, old.order, old.isWholeMatch()))
        : Optional.empty();
  }

  /**
   * All rows, without marks or fates, which takes no rule's work and converts only what is read.
   */
  public static Listing unjudged(Inspection in) {
    Scope.Piece all = Scope.of(in, Subset.Whole.ALL).pieces().getFirst();
    Table table = all.table();
    Scope scope =
        new Scope(List.of(all), List.of(), List.of(new Exit(table, Fate.UNKNOWN)), null, Set.of());
    return new Listing(
        View.ALL,
        scope,
        List.of(
            new Listing.Segment(in.depthOf(table.space()), all, in.evaluator().set(table.rows()))),
        null,
        false);
  }

  private static List<Scope.Piece> pieces(Inspection in, Scope scope, View view) {
    List<Scope.Piece> pieces = new ArrayList<>();
    scope
        .pieces()
        .forEach(
            piece ->
                pieces.add(
                    new Scope.Piece(
                        Watch.added(in, piece.table(), view.watch()), piece.population())));
    if (view.subset() == Subset.Whole.ALL && !view.search().isEmpty()) {
      Scope.malformed(in.flow()).map(Scope.Piece::of).ifPresent(pieces::add);
    }
    return pieces;
  }

  private static RoaringBitmap rowsOf(Inspection in, Table table, View view) {
    Rows rows = table.rows();
    for (Map.Entry<String, Set<Optional<String>>> filter : view.filters().entrySet()) {
      rows =
          rows.and(
              table
                  .find(filter.getKey())
                  .map(
                      slot ->
                          Finding.among(
                              in.shown(table.space(), slot), table.space(), filter.getValue()))
                  .orElse(Rows.none(table.space())));
    }
    RoaringBitmap set = in.evaluator().set(rows);
    if (view.subset() == Subset.Whole.NEWLY_QUARANTINED || view.subset() == Subset.Whole.RELEASED) {
      Function<Delta, RoaringBitmap> part =
          view.subset() == Subset.Whole.RELEASED ? Delta::released : Delta::quarantined;
      return RoaringBitmap.and(set, Delta.of(in).map(part).orElse(new RoaringBitmap()));
    }
    return set;
  }

  private static List<Listing.Segment> searched(
      Inspection in, List<Listing.Segment> segments, String text, boolean whole) {
    List<Listing.Segment> found = new ArrayList<>();
    for (Listing.Segment segment : segments) {
      Rows matching =
          segment.depth() == RowId.MALFORMED && whole
              ? Finding.word(segment.table(), text)
              : Finding.text(segment.table(), text, whole);
      found.add(segment.among(in.evaluator().set(matching)));
    }
    return found;
  }
}
