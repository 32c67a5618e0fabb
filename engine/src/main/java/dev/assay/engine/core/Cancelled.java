package dev.assay.engine.core;

/** Unwinds work whose job was cancelled. It is no fault, and nobody is told. */
public final class Cancelled extends RuntimeException {
  public Cancelled() {
    super("Cancelled", null, false, false);
  }
}
