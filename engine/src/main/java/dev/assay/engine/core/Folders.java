package dev.assay.engine.core;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Removes scratch files. */
public final class Folders {
  private Folders() {}

  /** Deletes a file or a tree as far as it can: leftover scratch is no reason to fail a run. */
  public static void discard(Path root) {
    try (Stream<Path> tree = Files.walk(root)) {
      tree.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
    } catch (IOException | UncheckedIOException _) {
      // Already gone, or in use.
    }
  }
}
