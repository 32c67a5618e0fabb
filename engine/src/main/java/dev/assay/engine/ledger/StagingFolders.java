package dev.assay.engine.ledger;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * The hidden folders in which a commit's files are written, each on the file system of the place
 * that they go to.
 */
public final class StagingFolders {
  private static final String PREFIX = ".assay-staging-";

  private final Ledger ledger;
  private final Span blame;
  private final Set<Path> staging = new HashSet<>();
  private final Deque<Path> made = new ArrayDeque<>();

  StagingFolders(Ledger ledger, Span blame) {
    this.ledger = ledger;
    this.blame = blame;
  }

  /** Removes what a killed run has left in these folders. The caller holds the lock. */
  public static void sweep(Ledger ledger, List<Path> folders) {
    folders.forEach(folder -> Folders.discard(in(folder, ledger)));
  }

  static boolean holds(Path file) {
    return String.valueOf(file.resolveSibling("").getFileName()).startsWith(PREFIX);
  }

  Path newFile(Path folder) {
    Path own = in(folder, ledger);
    if (staging.add(own)) {
      Folders.discard(own);
      make(own);
    }
    return own.resolve(UUID.randomUUID() + ".staged");
  }

  /** Makes a folder that goes again if it stays empty. */
  void make(Path folder) {
    if (!Files.isDirectory(folder)) {
      Path parent = folder.resolveSibling("");
      make(parent);
      try {
        Files.createDirectories(folder);
      } catch (IOException e) {
        throw Failure.io("write in " + parent, e, blame);
      }
      made.push(folder);
    }
  }

  void sync() {
    staging.forEach(Journal::sync);
    made.stream().map(folder -> folder.resolveSibling("")).distinct().forEach(Journal::sync);
  }

  void discard() {
    staging.forEach(Folders::discard);
    made.forEach(folder -> folder.toFile().delete());
  }

  // Targets of several folders may stage in one, that of their run log.
  private static Path in(Path folder, Ledger ledger) {
    return folder.resolve(PREFIX + Keys.of(Ledger.nameFrom(folder, ledger.target())));
  }
}
