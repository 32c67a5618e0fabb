package dev.assay.engine.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.storage.Volume;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The renames and removals that make up a commit. Every step can be repeated, so whoever finds this
 * file finishes the job. The commit counts from the moment that it is in its place or, where other
 * writers heed no lock, from the moment that its claims are won.
 *
 * @param claims files that must be created before anyone else does, such as a Delta table's next
 *     commit
 * @param early files that lie in their places already, and count for nothing without the claims
 */
record Journal(
    int format, List<Claim> claims, List<String> early, List<Move> moves, List<String> removals)
    implements Json.Versioned {
  record Move(String from, String to) {}

  record Claim(String file, String text) {
    byte[] bytes() {
      return text.getBytes(UTF_8);
    }
  }

  /**
   * Settles the ledger's journals, and says whether that finished a commit. The caller holds the
   * lock.
   */
  static boolean finish(Ledger ledger) {
    boolean finished =
        Json.read(ledger.volume(), ledger.journal(), Journal.class)
            .map(journal -> journal.resume(ledger))
            .orElse(false);
    finishLocalPart(ledger);
    return finished;
  }

  /** What a commit to a bucket stores on this machine follows the fate of its claims. */
  static void finishLocalPart(Ledger ledger) {
    Json.read(Volume.disk(), ledger.localJournal(), Journal.class)
        .ifPresent(
            journal ->
                new Journal(journal.format, List.of(), List.of(), journal.moves, journal.removals)
                    .settle(
                        ledger,
                        ledger.localJournal(),
                        holds(ledger, journal.claims.getFirst()),
                        () -> {}));
  }

  private boolean resume(Ledger ledger) {
    if (ledger.isRemote() && !staysInBucket(ledger)) {
      throw Failure.resource(
          ledger.journal() + " names files outside its bucket, so Assay did not write it.",
          Span.NONE);
    }
    // The table may have been removed or vacuumed since.
    boolean whole =
        early.stream().map(ledger::pathOf).allMatch(ledger.volume()::exists)
            || holds(ledger, claims.getLast());
    return settle(ledger, ledger.journal(), whole && win(ledger), () -> {});
  }

  /** Makes the claims in order, and says whether all are this journal's. */
  boolean win(Ledger ledger) {
    Volume volume = ledger.volume();
    try {
      for (Claim claim : claims) {
        if (!volume.claim(ledger.pathOf(claim.file), claim.bytes())) {
          return false;
        }
        sync(ledger.pathOf(claim.file).resolveSibling(""));
      }
      return true;
    } catch (IOException e) {
      throw unfinished(ledger, e);
    }
  }

  /** Carries it out or takes it back, and then removes its file. Gives {@code won}. */
  boolean settle(Ledger ledger, Path file, boolean won, Runnable checkpoint) {
    try {
      if (won) {
        apply(ledger, checkpoint);
      } else {
        undo(ledger);
      }
      if (!ledger.isRemote() || !file.equals(ledger.journal())) {
        Files.delete(file);
      } else if (ledger.volume().holds(file, Json.bytes(this))) {
        // Else another machine has settled it, and may have begun its own.
        ledger.volume().delete(file);
      }
      return won;
    } catch (IOException e) {
      throw unfinished(ledger, e);
    }
  }

  void undo(Ledger ledger) throws IOException {
    for (Claim claim : claims) {
      if (holds(ledger, claim)) {
        ledger.volume().delete(ledger.pathOf(claim.file));
      }
    }
    for (String name : Stream.concat(early.stream(), moves.stream().map(Move::from)).toList()) {
      ledger.volume().delete(ledger.pathOf(name));
      dropEmptyPartitions(ledger.pathOf(name).resolveSibling(""), ledger.target());
    }
  }

  private void apply(Ledger ledger, Runnable checkpoint) throws IOException {
    Volume volume = ledger.volume();
    Set<Path> folders = new HashSet<>();
    for (Move move : moves) {
      Path from = ledger.pathOf(move.from);
      Path to = ledger.pathOf(move.to);
      if (!StagingFolders.holds(from)
          || !(volume.isRemote(from) || Files.isDirectory(from.resolveSibling("")))) {
        // Without it, a file that never arrived would pass for one that was moved already.
        throw new FileSystemException(
            move.from, null, "the staging folder of " + from + " was removed");
      }
      volume.move(from, to);
      folders.add(to.resolveSibling(""));
      checkpoint.run();
    }
    folders.forEach(Journal::sync);
    folders.clear();
    for (String removal : removals) {
      Path file = ledger.pathOf(removal);
      volume.delete(file);
      folders.add(file.resolveSibling(""));
      checkpoint.run();
    }
    folders.forEach(Journal::sync);
    folders.forEach(folder -> dropEmptyPartitions(folder, ledger.target()));
  }

  /** Whether every file that it names lies in the bucket. Others can write a journal there. */
  private boolean staysInBucket(Ledger ledger) {
    return Stream.of(
            claims.stream().map(Claim::file),
            early.stream(),
            moves.stream().flatMap(move -> Stream.of(move.from, move.to)),
            removals.stream())
        .flatMap(Function.identity())
        .allMatch(name -> ledger.volume().isRemote(ledger.pathOf(name)));
  }

  private static boolean holds(Ledger ledger, Claim claim) {
    return ledger.volume().holds(ledger.pathOf(claim.file), claim.bytes());
  }

  private static Failure unfinished(Ledger ledger, IOException cause) {
    Failure why =
        Failure.io("put the files of " + ledger.target() + " in their places", cause, Span.NONE);
    return Failure.resource(
        why.getMessage() + " The rows are safe, and the next run finishes storing them.",
        Span.NONE);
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
