package dev.assay.engine.ledger;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Lock;
import dev.assay.engine.core.Span;
import dev.assay.engine.plan.Target;
import dev.assay.engine.storage.DeltaTable;
import dev.assay.engine.storage.Volume;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The hidden folder beside a target that holds its lock, its state and an entry for each commit. It
 * moves with the target. A Delta table holds what it has loaded itself, in its folder {@code
 * _assay}.
 */
public record Ledger(Path target, Volume volume, boolean delta) {
  /** The folder in which a folder's targets have their ledgers. */
  public static final String HOME = ".assay";

  private static final Duration PATIENCE = Duration.ofSeconds(1);

  /** What a Delta table has loaded. */
  record Loaded(int format, Progress progress) implements Json.Versioned {}

  public Ledger(Path target) {
    this(target, Volume.disk(), false);
  }

  public static Ledger of(Target target) {
    return new Ledger(target.path(), target.volume(), target.delta());
  }

  public boolean isRemote() {
    return volume.isRemote(target);
  }

  public Path folder() {
    return base().resolve(HOME).resolve(target.getFileName() + ".ledger");
  }

  /** Rows at or past the watermark that were loaded already. */
  public Path seenRows() {
    return progressFolder().resolve("seen");
  }

  public Path progressFolder() {
    return delta ? target.resolve("_assay") : folder();
  }

  /** Whether the target holds any file that a commit wrote. */
  public boolean hasFiles() {
    State state = recorded();
    return !ownFiles(state).isEmpty() && !isGone(state);
  }

  public boolean exists() {
    return volume.exists(stateFile()) || volume.exists(journal());
  }

  /** Whether this run made that commit: numbers start again where a ledger was removed. */
  public boolean holds(long commit, String runId) {
    return Json.read(volume, entry(commit), Entry.class)
        .filter(entry -> entry.runId().equals(runId))
        .isPresent();
  }

  /** A path as records hold it: from the target's folder, so that a project can be moved. */
  public String nameOf(Path file) {
    return nameFrom(base(), file);
  }

  /** The way from a folder to a file, with forward slashes on every system. */
  public static String nameFrom(Path folder, Path file) {
    Path named = Objects.equals(file.getRoot(), folder.getRoot()) ? folder.relativize(file) : file;
    return named.toString().replace(File.separatorChar, '/');
  }

  public Path pathOf(String name) {
    return base().resolve(name).normalize();
  }

  /**
   * The right to write the target, which one run has at a time. A commit that the last holder left
   * halfway is finished.
   */
  public Lock lock(Span blame) {
    Lock lock =
        tryLock(PATIENCE, blame)
            .orElseThrow(
                () ->
                    Failure.resource(
                        "Another run is writing " + target + ". Run again when it has finished.",
                        blame));
    try {
      Journal.finish(this);
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
    return lock;
  }

  /** Whether a run of this very text stored its rows here, and was then cut short. */
  public boolean isUnfinished(String contract) {
    return volume.holds(unfinished(), markOf(contract));
  }

  public void markFinished() {
    try {
      volume.delete(unfinished());
    } catch (IOException _) {
      // The next run says that it skips the files, and tries again.
    }
  }

  static byte[] markOf(String contract) {
    return Digest.of(contract.getBytes(StandardCharsets.UTF_8)).getBytes(StandardCharsets.UTF_8);
  }

  Path unfinished() {
    return folder().resolve("unfinished");
  }

  /**
   * Finishes a commit that was cut short, unless its run is still at it. Says whether there was
   * one.
   */
  public boolean recover(Span blame) {
    Optional<Lock> lock =
        volume.exists(journal()) || Files.exists(localJournal())
            ? tryLock(Duration.ZERO, blame)
            : Optional.empty();
    try {
      return lock.isPresent() && Journal.finish(this);
    } finally {
      lock.ifPresent(Lock::close);
    }
  }

  /** Returns once no commit is halfway, in which the files would show old and new rows together. */
  public void awaitCommit() {
    long began = System.nanoTime();
    while (volume.exists(journal())) {
      if (System.nanoTime() - began > PATIENCE.multipliedBy(2).toNanos()) {
        throw Failure.resource(
            "A run was interrupted while it stored "
                + target
                + ". Run or verify its contract, which finishes that.",
            Span.NONE);
      }
      Lock.pause();
      volume.refresh();
    }
  }

  /**
   * The number of the latest commit, from which on a bucket is seen as it is now. A run that
   * commits the next number cannot have seen anything later.
   */
  public long latestCommit() {
    volume.refresh();
    long commit = recorded().commit();
    volume.refresh();
    awaitCommit();
    return commit;
  }

  public static Failure conflict(Path target, Span blame) {
    return Failure.resource(
        "Another writer committed to "
            + target
            + " while this run was at work, so nothing was stored. Run again.",
        blame);
  }

  /** As recorded, whatever has become of the files. */
  public State recorded() {
    awaitCommit();
    return Json.read(volume, stateFile(), State.class).orElse(State.NONE);
  }

  /** A target that is gone has loaded nothing. */
  public State state() {
    State state = recorded();
    if (isGone(state)) {
      return state.emptied();
    }
    return delta
        ? state.with(
            Json.read(volume, progressFile(), Loaded.class)
                .map(Loaded::progress)
                .orElse(Progress.NONE))
        : state;
  }

  /** Those of a one-file target. Another file in its place has none. */
  public List<String> maskedColumns() {
    State state = recorded();
    StoredFile record = state.files().get(nameOf(target));
    return record != null
            && volume.find(target).filter(file -> file.size() == record.size()).isPresent()
        ? state.masked()
        : List.of();
  }

  /** The recorded files of the target itself. */
  public List<String> ownFiles(State state) {
    Pattern own = Pattern.compile(Pattern.quote(nameOf(target)) + "((/[^/]*=[^/]*)*/part-[^/]*)?");
    return state.files().keySet().stream().filter(own.asMatchPredicate()).toList();
  }

  boolean isGone(State state) {
    if (delta) {
      // Other programs may have compacted its files.
      return !new DeltaTable(volume, target).exists();
    }
    List<String> own = ownFiles(state);
    return !own.isEmpty() && own.stream().map(this::pathOf).noneMatch(volume::exists);
  }

  Path stateFile() {
    return folder().resolve("state.json");
  }

  Path journal() {
    return folder().resolve("journal.json");
  }

  Path localJournal() {
    return folder().resolve("local-journal.json");
  }

  Path progressFile() {
    return progressFolder().resolve("progress.json");
  }

  Path entry(long commit) {
    return folder().resolve(String.format(Locale.ROOT, "%08d.json", commit));
  }

  private Path base() {
    return target.resolveSibling("");
  }

  private Optional<Lock> tryLock(Duration patience, Span blame) {
    try {
      return Lock.take(folder(), "lock", patience);
    } catch (IOException e) {
      throw Failure.io("write " + target, e, blame);
    }
  }
}
