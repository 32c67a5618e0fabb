package dev.assay.engine.ledger;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The renames and removals that make up a commit. The commit counts from the moment that this file
 * is in its place. Every step can be repeated, so whoever finds the file finishes the job.
 */
record Journal(int format, List<Move> moves, List<String> removals) implements Json.Versioned {
  record Move(String from, String to) {}

  /** Carries out the ledger's journal, and says whether it had one. The caller holds the lock. */
  static boolean finish(Ledger ledger, Runnable checkpoint) {
    if (!Files.exists(ledger.journal())) {
      return false;
    }
    try {
      Json.read(ledger.journal(), Journal.class).apply(ledger, checkpoint);
      Files.delete(ledger.journal());
      return true;
    } catch (IOException e) {
      String cause =
          Failure.io("put the files of " + ledger.target() + " in their places", e, Span.NONE)
              .diagnostic()
              .message();
      throw Failure.resource(
          cause + " The rows are safe, and the next run finishes storing them.", Span.NONE);
    }
  }

  private void apply(Ledger ledger, Runnable checkpoint) throws IOException {
    Set<Path> folders = new HashSet<>();
    for (Move move : moves) {
      Path from = ledger.pathOf(move.from);
      Path to = ledger.pathOf(move.to);
      if (!Files.isDirectory(from.resolveSibling("")) || !StagingFolders.holds(from)) {
        // Without it, a file that never arrived would pass for one that was moved already.
        throw new FileSystemException(
            move.from, null, "the staging folder of " + from + " was removed");
      }
      if (Files.exists(from)) {
        folders.add(Files.createDirectories(to.resolveSibling("")));
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
      }
      checkpoint.run();
    }
    folders.forEach(Journal::sync);
    folders.clear();
    for (String removal : removals) {
      Path file = ledger.pathOf(removal);
      Files.deleteIfExists(file);
      folders.add(file.resolveSibling(""));
      checkpoint.run();
    }
    folders.forEach(Journal::sync);
    folders.forEach(folder -> dropEmptyPartitions(folder, ledger.target()));
  }

  private static void dropEmptyPartitions(Path folder, Path target) {
    if (folder.startsWith(target) && !folder.equals(target) && folder.toFile().delete()) {
      dropEmptyPartitions(folder.resolveSibling(""), target);
    }
  }

  /** Makes a folder's entries outlast a power cut. */
  static void sync(Path folder) {
    try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
      channel.force(true);
    } catch (IOException _) {
      // Windows opens no folders, and journals their entries itself.
    }
  }
}
