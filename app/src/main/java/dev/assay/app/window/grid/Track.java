package dev.assay.app.window.grid;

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

  Track(String name) {
    this.name = name;
    width = widthFor(0);
  }

  void resize(double ems) {
    width = Math.max(NARROWEST, ems);
    sized = true;
  }

  /** Room for the header and for values of this many characters, within reason. */
  double widthFor(int characters) {
    double header = Math.max(name.length() * 0.58 + 2.4, 6.5);
    return Math.min(Math.max(header, characters * 0.54 + 1.9), 32);
  }
}
