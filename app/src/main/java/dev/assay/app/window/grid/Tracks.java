package dev.assay.app.window.grid;

import dev.assay.app.window.kit.Values;
import dev.assay.engine.inspect.Listing;
import dev.assay.engine.inspect.Page;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Remembers each column's width and whether it is frozen, by name, as listings come and go. */
final class Tracks {
  private static final double WIDEST_VALUE = 26;

  private final Map<String, Track> byName = new HashMap<>();
  private List<Listing.Heading> headings = List.of();

  /** The frozen columns first. */
  List<Track> of(List<Listing.Heading> next) {
    headings = next;
    return inOrder();
  }

  List<Track> inOrder() {
    List<Track> tracks = new ArrayList<>();
    for (Listing.Heading heading : headings) {
      Track track = byName.computeIfAbsent(heading.name(), Track::new);
      track.type = heading.type();
      track.numeric = heading.numeric();
      track.focused = heading.focused();
      tracks.add(track);
    }
    tracks.sort(Comparator.comparing(track -> !track.frozen));
    return tracks;
  }

  /**
   * Fits each column to the first values that it shows. After that it grows only where a cut would
   * mislead: for numbers and dates, and for a value with its earlier one.
   */
  void fit(Page page, boolean anew) {
    for (String name : page.columns()) {
      Track track = byName.get(name);
      List<Page.Cell> cells =
          page.rows().stream().flatMap(row -> Stream.ofNullable(row.cells().get(name))).toList();
      if (track != null && !cells.isEmpty()) {
        boolean changed = cells.stream().anyMatch(cell -> cell.change() != null);
        if (anew && track.stretched && !changed && !track.pinned) {
          track.width = 0;
          track.sized = false;
        }
        track.stretched = changed || (track.stretched && track.sized);
        boolean whole = !track.sized || !track.type.equals("text");
        track.widen(
            track.widthFor(
                cells.stream()
                    .filter(cell -> whole || cell.change() != null)
                    .mapToDouble(Tracks::ems)
                    .max()
                    .orElse(0)));
        track.sized = true;
      }
    }
  }

  private static double ems(Page.Cell cell) {
    Page.Change change = cell.change();
    return change == null
        ? Math.min(ems(cell.text()), WIDEST_VALUE)
        : ems(cell.text()) + ems(change.earlier()) + 2.5;
  }

  // An estimate: measuring each value would cost more than drawing it.
  private static double ems(@Nullable String value) {
    return Values.visible(value)
        .chars()
        .mapToDouble(
            letter ->
                letter > 0x2E7F
                    ? 1
                    : Character.isLowerCase(letter) ? 0.56 : letter < '0' ? 0.45 : 0.66)
        .sum();
  }
}
