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

/** Remembers each column's width and whether it is frozen, by name, as listings come and go. */
final class Tracks {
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
   * Fits each column to the first values that it shows. After that it only grows, for earlier
   * values.
   */
  void fit(Page page) {
    for (String name : page.columns()) {
      Track track = byName.get(name);
      List<Page.Cell> cells =
          page.rows().stream().flatMap(row -> Stream.ofNullable(row.cells().get(name))).toList();
      if (track != null
          && !cells.isEmpty()
          && (!track.sized || cells.stream().anyMatch(cell -> cell.change() != null))) {
        int longest = cells.stream().mapToInt(Tracks::length).max().orElse(0);
        track.widen(track.widthFor(longest));
        track.sized = true;
      }
    }
  }

  private static int length(Page.Cell cell) {
    Page.Change change = cell.change();
    return Values.visible(cell.text()).length()
        + (change == null ? 0 : Values.visible(change.earlier()).length() + 2);
  }
}
