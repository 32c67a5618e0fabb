package dev.assay.engine.ledger;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.ledger.StoredFile.Segment;
import dev.assay.engine.sql.Column;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * One commit to a target whose lock the caller holds. Files are written in full into hidden folders
 * on their own file systems, and then take their places together.
 */
public final class Transaction implements AutoCloseable {

  private final Ledger ledger;
  private final State before;
  private final Job job;
  private final Span blame;
  private final Runnable checkpoint;
  private final ExecutorService helpers =
      Executors.newFixedThreadPool(4, Thread.ofPlatform().daemon().factory());
  private final List<CompletableFuture<?>> syncs = new ArrayList<>();
  private final StagingFolders folders;
  private final Handover handover;
  private final Map<String, CompletableFuture<StoredFile>> outputs = new TreeMap<>();
  private final Map<String, CompletableFuture<Boolean>> intact = new TreeMap<>();
  private final Set<String> removals = new TreeSet<>();
  private final Set<String> forgotten = new TreeSet<>();
  private @Nullable Entry committed;

  /** {@code checkpoint} hears of each step after which the files on disk differ. */
  public Transaction(Ledger ledger, Job job, Span blame, Runnable checkpoint) {
    this.ledger = ledger;
    this.job = job;
    this.blame = blame;
    this.checkpoint = checkpoint;
    folders = new StagingFolders(ledger, blame);
    handover = new Handover(ledger, folders, job, blame);
    before = ledger.state();
    if (ledger.isGone(before)) {
      forgotten.addAll(ledger.ownFiles(before));
    }
  }

  public State before() {
    return before;
  }

  /** The number that this commit will have. */
  public long number() {
    return before.commit() + 1;
  }

  public Optional<StoredFile> recordOf(Path file) {
    return Optional.ofNullable(before.files().get(ledger.nameOf(file)));
  }

  /** A new file to write to, from which a rename reaches {@code folder}. */
  public Path scratch(Path folder) {
    return folders.newFile(folder);
  }

  /** A new file that can become {@code file}. A link to a file stays one. */
  public Path scratchFor(Path file) {
    return scratch(real(file).resolveSibling(""));
  }

  /** Stores rows that were written to a scratch file. It is hashed while the caller goes on. */
  public void put(Path staged, Path file, List<Segment> segments) {
    put(staged, file, segments, false);
  }

  /** The same for a file that counts for nothing until a claim names it, and so can go first. */
  public void putEarly(Path staged, Path file, List<Segment> segments) {
    put(staged, file, segments, true);
  }

  /** Lets the commit count only if it is the one to create this file. */
  public void claim(Path file, String text) {
    if (Files.isDirectory(file.resolveSibling(""))) {
      requireWritable(file);
    }
    handover.claim(file, text);
  }

  private void put(Path staged, Path file, List<Segment> segments, boolean early) {
    move(staged, file, early);
    outputs.put(
        ledger.nameOf(file),
        CompletableFuture.supplyAsync(
            () ->
                new StoredFile(
                    staged.toFile().length(),
                    staged.toFile().lastModified(),
                    Digest.of(staged, job),
                    segments),
            helpers));
    checkpoint.run();
  }

  /**
   * Notes that a stored file's rows go into a new one, whose hash must not cover up an earlier
   * change.
   */
  public void carryOver(Path file) {
    recordOf(file)
        .ifPresent(
            record ->
                intact.put(
                    ledger.nameOf(file),
                    CompletableFuture.supplyAsync(
                        () ->
                            Digest.of(ledger.volume().fetch(file, null, job), job)
                                .equals(record.sha256()),
                        helpers)));
  }

  public void remove(Path file) {
    requireWritable(file);
    removals.add(ledger.nameOf(file));
  }

  /** Takes a file off the record, and leaves it where it is. */
  public void forget(Path file) {
    forgotten.add(ledger.nameOf(file));
  }

  /** Takes the target's files off the record, missing ones too, as its rows are all replaced. */
  public void forgetTarget() {
    forgotten.addAll(ledger.ownFiles(before));
  }

  /** The stored files that were carried over, and had been changed. */
  public List<String> altered() {
    return intact.entrySet().stream()
        .filter(file -> !await(file.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /**
   * What the target is after a commit.
   *
   * @param replaced whether none of the earlier rows is kept
   * @param newEpoch whether rows that were stored before come again
   */
  public record Result(
      List<Entry.Hashed> inputs,
      Progress progress,
      List<Column> columns,
      List<String> masked,
      boolean replaced,
      boolean newEpoch) {
    public Result from(List<Entry.Hashed> read) {
      return new Result(read, progress, columns, masked, replaced, newEpoch);
    }
  }

  /**
   * Leaves a mark until the whole run has ended, by which the next one knows that these rows are
   * stored already.
   */
  public void markUnfinished(String contract) {
    put(Ledger.markOf(contract), ledger.unfinished());
  }

  /** The entry, from the moment at which the commit counts. */
  public Optional<Entry> committed() {
    return Optional.ofNullable(committed);
  }

  /**
   * Stores everything, or nothing.
   *
   * @param copy where a copy of the entry goes, for the run log
   * @param lastCheck may still refuse the commit, once all is written and hashed
   */
  public void commit(Entry run, Result result, Path copy, Runnable lastCheck) {
    Map<String, StoredFile> files = new TreeMap<>(before.files());
    forgotten.addAll(removals);
    files.keySet().removeAll(forgotten);
    List<Entry.Hashed> written = new ArrayList<>();
    outputs.forEach(
        (name, hashing) -> {
          StoredFile file = await(hashing);
          files.put(name, file);
          written.add(new Entry.Hashed(name, file.size(), file.sha256()));
        });
    Entry entry =
        run.with(
            new Entry.Commit(
                number(),
                before.head(),
                result.inputs,
                written,
                List.copyOf(forgotten),
                altered(),
                result.replaced,
                result.columns,
                SchemaChanges.between(before.columns(), result.columns)));
    byte[] bytes = Json.bytes(entry);
    String epoch = result.newEpoch || before.epoch().isEmpty() ? run.runId() : before.epoch();
    State after =
        new State(
            Json.FORMAT,
            number(),
            Digest.of(bytes),
            epoch,
            files,
            result.columns,
            result.masked,
            ledger.delta() ? Progress.NONE : result.progress);
    if (ledger.isRemote()) {
      handover.claimEntry(ledger.entry(number()), bytes);
    } else {
      put(bytes, ledger.entry(number()));
    }
    if (ledger.delta()
        && (result.replaced
            || !result.columns.equals(before.columns())
            || !result.progress.equals(before.progress()))) {
      put(Json.bytes(new Ledger.Loaded(Json.FORMAT, result.progress)), ledger.progressFile());
    }
    put(bytes, copy);
    put(Json.bytes(after), ledger.stateFile());
    syncs.forEach(Transaction::await);
    handover.perform(removals, lastCheck, () -> committed = entry, checkpoint);
  }

  @Override
  public void close() {
    helpers.close();
    if (!Files.exists(ledger.isRemote() ? ledger.localJournal() : ledger.journal())) {
      folders.discard();
    }
  }

  private void put(byte[] bytes, Path file) {
    Path staged = scratchFor(file);
    write(bytes, staged);
    move(staged, file, false);
  }

  private void write(byte[] bytes, Path staged) {
    try {
      Files.write(staged, bytes);
    } catch (IOException e) {
      throw Failure.io("write the record of " + ledger.target(), e, blame);
    }
  }

  // Whatever could refuse the rename is met now, while the commit can still be given up.
  private void move(Path staged, Path file, boolean early) {
    Path real = real(file);
    if (Files.isDirectory(real)) {
      throw Failure.resource("Cannot write " + file + ": a folder has that name.", blame);
    }
    folders.make(real.resolveSibling(""));
    requireWritable(real);
    handover.move(staged, real, early);
    sync(staged);
  }

  private void sync(Path staged) {
    syncs.add(
        CompletableFuture.runAsync(
            () -> {
              try (FileChannel channel = FileChannel.open(staged, StandardOpenOption.WRITE)) {
                channel.force(true);
              } catch (IOException e) {
                throw Failure.io("write " + ledger.target(), e, blame);
              }
            },
            helpers));
  }

  private void requireWritable(Path file) {
    if (!Files.isWritable(file.resolveSibling(""))) {
      throw Failure.resource("Cannot write " + file + ": its folder is read-only.", blame);
    }
  }

  private Path real(Path file) {
    try {
      return Files.isSymbolicLink(file) ? file.toRealPath() : file;
    } catch (IOException e) {
      throw Failure.io("write " + file, e, blame);
    }
  }

  /** The result of background work, or what it threw. */
  public static <T> T await(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
