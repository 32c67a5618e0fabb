package dev.assay.engine.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Parallel;
import dev.assay.engine.core.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** Gathers a commit's staged files, and makes them count: all of them, or none. */
final class Handover {
  private record Staged(Path file, Path place) {}

  private final Ledger ledger;
  private final StagingFolders folders;
  private final Job job;
  private final Span blame;
  private final List<Journal.Claim> claims = new ArrayList<>();
  private final List<Staged> early = new ArrayList<>();
  private final List<Staged> late = new ArrayList<>();

  Handover(Ledger ledger, StagingFolders folders, Job job, Span blame) {
    this.ledger = ledger;
    this.folders = folders;
    this.job = job;
    this.blame = blame;
  }

  void move(Path staged, Path place, boolean beforeClaims) {
    (beforeClaims ? early : late).add(new Staged(staged, place));
  }

  void claim(Path file, String text) {
    claims.add(new Journal.Claim(ledger.nameOf(file), text));
  }

  /** In a bucket, which has no lock, a commit's number is claimed before all else. */
  void claimEntry(Path file, byte[] entry) {
    claims.addFirst(new Journal.Claim(ledger.nameOf(file), new String(entry, UTF_8)));
  }

  /**
   * Fails where another writer came first.
   *
   * @param lastCheck may still refuse the commit
   * @param counts hears of the moment from which it counts
   */
  void perform(
      Collection<String> removals, Runnable lastCheck, Runnable counts, Runnable checkpoint) {
    Journal journal = journal(ledger.isRemote(), removals);
    boolean placed = false;
    try {
      send(journal);
      folders.sync();
      checkpoint.run();
      lastCheck.run();
      job.check();
      if (ledger.isRemote()) {
        place(journal(false, removals), ledger.localJournal());
        // A request that fails may have arrived all the same.
        placed = true;
        placed = ledger.volume().claim(ledger.journal(), Json.bytes(journal));
      } else {
        place(journal, ledger.journal());
        placed = true;
      }
    } catch (IOException e) {
      throw Failure.io("write " + ledger.target(), e, blame);
    } finally {
      if (!placed) {
        abandon(journal);
      }
    }
    if (placed && !claims.isEmpty()) {
      checkpoint.run();
    }
    boolean won = placed && journal.win(ledger);
    if (won) {
      counts.run();
      checkpoint.run();
    }
    if (placed) {
      journal.settle(ledger, ledger.journal(), won, checkpoint);
    }
    Journal.finishLocalPart(ledger);
    if (!won) {
      throw Ledger.conflict(ledger.target(), blame);
    }
    checkpoint.run();
  }

  /** The part of the commit that goes to the bucket, or the rest. */
  private Journal journal(boolean remote, Collection<String> removals) {
    Predicate<Path> own = file -> ledger.volume().isRemote(file) == remote;
    return new Journal(
        Json.FORMAT,
        claims,
        early.stream().map(Staged::place).filter(own).map(ledger::nameOf).toList(),
        late.stream()
            .filter(staged -> own.test(staged.place))
            .map(
                staged -> new Journal.Move(ledger.nameOf(staged.file), ledger.nameOf(staged.place)))
            .toList(),
        removals.stream().filter(name -> own.test(ledger.pathOf(name))).toList());
  }

  /** Puts early files in their places, and the others into the bucket under their staged names. */
  private void send(Journal journal) {
    List<Staged> sent = new ArrayList<>(early);
    if (ledger.isRemote()) {
      job.begin("Uploading " + ledger.target().getFileName());
      journal.moves().stream()
          .map(move -> ledger.pathOf(move.from()))
          .forEach(file -> sent.add(new Staged(file, file)));
    }
    Parallel.each(
        sent,
        staged -> {
          try {
            ledger.volume().put(staged.file, staged.place, job);
          } catch (IOException e) {
            throw Failure.io("write " + ledger.target(), e, blame);
          }
        });
    early.stream().map(staged -> staged.place.resolveSibling("")).distinct().forEach(Journal::sync);
  }

  private void place(Journal journal, Path file) throws IOException {
    Path staged = folders.newFile(ledger.folder());
    Files.write(
        staged, Json.bytes(journal), StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
    Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
    Journal.sync(ledger.folder());
  }

  private void abandon(Journal journal) {
    try {
      journal.undo(ledger);
    } catch (IOException | Failure _) {
      // Nothing refers to what is left, and the cause of the fault matters more.
    }
  }
}
