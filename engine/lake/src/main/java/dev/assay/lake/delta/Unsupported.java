package dev.assay.lake.delta;

/** A table has something that Assay cannot honour. */
final class Unsupported extends RuntimeException {
  Unsupported(String what) {
    super("Assay does not support " + what);
  }
}
