package dev.assay.engine.intake;

/** The sizes past which input is refused. {@code docs/reading.md} states them. */
final class Limits {
  static final int RECORD_BYTES = 64 << 20;
  static final int COLUMNS = 10_000;
  static final int JSON_DEPTH = 200;

  private Limits() {}

  static Unreadable longRecord(long line) {
    return new Unreadable(
        "A record is longer than the limit of " + (RECORD_BYTES >> 20) + " MB.", line);
  }

  static Unreadable manyColumns(long line) {
    return new Unreadable("There are more columns than the limit of " + COLUMNS + ".", line);
  }
}
