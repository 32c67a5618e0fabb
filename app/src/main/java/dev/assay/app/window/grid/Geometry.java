package dev.assay.app.window.grid;

import java.util.List;
import java.util.stream.IntStream;

/** Where the sheet's rows and columns lie. A column's position counts the frozen ones first. */
final class Geometry {
  double em = 13;
  double width;
  double height;
  long rows;
  long top;
  double scrolled;
  int digits = 4;
  boolean tagged;
  List<Track> tracks = List.of();

  double rowHeight() {
    return Math.rint(em * 2.1);
  }

  double headerHeight() {
    return Math.rint(em * 5);
  }

  double numberWidth() {
    return Math.rint(em * (1 + 0.6 * Math.max(digits, 4)));
  }

  double leadWidth() {
    return Math.rint(numberWidth() + em * (tagged ? 4.9 : 1.7));
  }

  double width(Track track) {
    return Math.rint(track.width * em);
  }

  /** Where the scrolling columns begin. */
  double frozenWidth() {
    return leadWidth()
        + tracks.stream().filter(track -> track.frozen).mapToDouble(this::width).sum();
  }

  double mostScrolled() {
    return Math.max(0, leadWidth() + tracks.stream().mapToDouble(this::width).sum() + em - width);
  }

  /** Those that show whole. */
  int page() {
    return Math.max(1, (int) ((height - headerHeight() - barThickness()) / rowHeight()));
  }

  int rowsInView() {
    return (int) Math.max(2, Math.ceil((height - headerHeight()) / rowHeight()));
  }

  double barThickness() {
    return Math.rint(em * 0.8);
  }

  long lastTop() {
    return Math.max(0, rows - page());
  }

  double y(long row) {
    return headerHeight() + (double) (row - top) * rowHeight();
  }

  long rowAt(double y) {
    return top + (long) Math.floor((y - headerHeight()) / rowHeight());
  }

  double left(int position) {
    double left = leadWidth();
    for (Track track : tracks.subList(0, position)) {
      left += width(track);
    }
    return tracks.get(position).frozen ? left : left - scrolled;
  }

  double right(int position) {
    return left(position) + width(tracks.get(position));
  }

  /** The column under {@code x}: -1 within the lead, and the number of columns past the last. */
  int positionAt(double x) {
    double within = (x < frozenWidth() ? x : x + scrolled) - leadWidth();
    int position = -1;
    while (within >= 0 && ++position < tracks.size()) {
      within -= width(tracks.get(position));
    }
    return position;
  }

  /** The positions of the columns of which any part shows. */
  int[] positionsInView() {
    int frozen = (int) tracks.stream().filter(track -> track.frozen).count();
    int last = Math.min(positionAt(width), tracks.size() - 1);
    return IntStream.concat(
            IntStream.range(0, frozen),
            IntStream.rangeClosed(Math.max(frozen, positionAt(frozenWidth())), last))
        .toArray();
  }
}
