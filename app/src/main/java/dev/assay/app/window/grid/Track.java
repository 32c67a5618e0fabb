package dev.assay.app.window.grid;

import dev.assay.engine.inspect.Watch;

/** A column as the sheet lays it out. Its width is in em, so that it follows the zoom. */
final class Track {
  private static final double NARROWEST = 3;

  final String name;
  String type = "";
  boolean numeric;
  boolean focused;
  double width;
  boolean frozen;

  /** Whether the width has been fitted to some values, or set by the user. */
  boolean sized;

  /** Whether the user set it. */
  boolean pinned;

  /** Whether it was widened for earlier values, and so is fitted anew once they are gone. */
  boolean stretched;

  Track(String name) {
    this.name = name;
    width = widthFor(0);
    frozen = name.equals(Watch.COLUMN);
  }

  void resize(double ems) {
    width = Math.max(NARROWEST, ems);
    sized = true;
    pinned = true;
  }

  /** Makes room, unless the user has chosen the width. */
  void widen(double ems) {
    width = pinned ? width : Math.max(width, ems);
  }

  /** Room for the header and for values of this width, within reason. */
  double widthFor(double values) {
    double header = Math.max(Math.max(name.length() * 0.58 + 2.1, type.length() * 0.48 + 1.8), 6.5);
    return Math.min(Math.max(header, values + 1.8), 46);
  }
}
