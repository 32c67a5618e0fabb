package dev.assay.app;

/** The entry point. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {}
}
