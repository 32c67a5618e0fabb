package dev.assay.engine.increment;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.ledger.Progress;
import dev.assay.engine.rel.Space;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.storage.DeltaTable;
import dev.assay.engine.stored.FileRows;
import dev.assay.engine.stored.Place;
import dev.assay.engine.stored.Provenance;
import dev.assay.engine.stored.Provenance.Written;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Tells new files from loaded ones. A plain file is new when its content is. Another stage's target
 * is followed by its commits, so rows that it merely moves to another file are not.
 */
public final class Arrivals {
  private final Ledger ledger;
  private final Progress before;
  private final Function<SourceFile, String> hash;
  private final Provenance provenance = new Provenance();

  /** {@code hash} is asked only where a file's size and stamp do not tell. */
  public Arrivals(Ledger ledger, Progress before, Function<SourceFile, String> hash) {
    this.ledger = ledger;
    this.before = before;
    this.hash = hash;
  }

  public boolean isNew(SourceFile file) {
    Optional<Written> written = provenance.of(file);
    if (written.isPresent()) {
      return written.get().record().lastCommit() > lastRead(written.get(), file);
    }
    Progress.Loaded loaded = before.files().get(ledger.nameOf(file.path()));
    return loaded == null
        || loaded.size() != file.size()
        || !(loaded.stamp().equals(file.stamp()) || loaded.sha256().equals(hash.apply(file)));
  }

  /** Whether an earlier content of this plain file was loaded. */
  public boolean wasLoaded(SourceFile file) {
    return file.part() == null && before.files().containsKey(ledger.nameOf(file.path()));
  }

  /**
   * A target among the files that was made anew since it was read, so that its old rows look new.
   */
  public Optional<Path> rebuilt(List<SourceFile> files) {
    return files.stream()
        .flatMap(file -> provenance.of(file).stream())
        .filter(
            written ->
                followed(written)
                    .filter(table -> !table.epoch().equals(written.epoch()))
                    .isPresent())
        .map(Written::place)
        .findFirst();
  }

  /**
   * Fails where another program has rewritten files of a Delta table that were loaded, so that
   * their rows would come again.
   */
  public void requireOnlyAdded(List<SourceFile> listed, List<SourceFile> edited, Span blame) {
    List<SourceFile> files = Stream.concat(listed.stream(), edited.stream()).toList();
    Collection<Progress.Loaded> gone = gone(files).values();
    boolean foreign = gone.stream().anyMatch(loaded -> !loaded.sha256().isEmpty());
    if (!gone.isEmpty()
        && files.stream()
            .anyMatch(file -> isNew(file) && (foreign || provenance.of(file).isEmpty()))) {
      throw Failure.data(
          "Files of the Delta table %s were rewritten since they were loaded, so an append could repeat their rows. Choose rows by a watermark_field, merge on a key, or run the stage with --stage and --rebuild."
              .formatted(Place.around(files.getFirst()).path().getFileName()),
          blame);
    }
  }

  /** The loaded files that a Delta table no longer has. */
  private Map<String, Progress.Loaded> gone(List<SourceFile> files) {
    Map<String, Progress.Loaded> gone = new HashMap<>();
    if (!files.isEmpty() && files.getFirst().part() != null) {
      String table = ledger.nameOf(Place.around(files.getFirst()).path()) + "/";
      gone.putAll(before.files());
      gone.keySet()
          .removeIf(name -> !name.startsWith(table) || name.startsWith(table + DeltaTable.LOG));
      files.forEach(file -> gone.remove(ledger.nameOf(file.path())));
    }
    return gone;
  }

  /** Says for each row of these files whether it is new. */
  public Term isNew(Space.Read read, List<SourceFile> files) {
    FileRows rows = new FileRows(read);
    List<Long> firsts = new ArrayList<>();
    boolean all = true;
    for (int i = 0; i < files.size(); i++) {
      SourceFile file = files.get(i);
      long old =
          isNew(file)
              ? provenance
                  .of(file)
                  .map(written -> live(file, written.record().rowsUpTo(lastRead(written, file))))
                  .orElse(0L)
              : read.batch().rows();
      all &= old == 0;
      firsts.add(old == 0 ? 0 : rows.start(i) + old);
    }
    return all
        ? Portion.ALL
        : Term.of(
            Sql.BOOLEAN,
            read.id() + " >= " + firsts + "[" + read.terms().getLast() + " + 1]",
            read.id(),
            read.terms().getLast());
  }

  /** How many of a file's first rows no deletion vector names. */
  private static long live(SourceFile file, long rows) {
    return file.part() == null ? rows : rows - file.part().deleted().rangeCardinality(0, rows);
  }

  /** The progress once all of these files are loaded. */
  public Progress after(List<SourceFile> files) {
    Map<String, Progress.Loaded> plain = new TreeMap<>(before.files());
    Map<String, Progress.Followed> tables = new TreeMap<>(before.tables());
    plain.keySet().removeAll(gone(files).keySet());
    Set<String> copied = new HashSet<>();
    for (SourceFile file : files) {
      Written written = provenance.of(file).orElse(null);
      if (written == null) {
        String stamp = file.stamp();
        plain.compute(
            ledger.nameOf(file.path()),
            (_, loaded) ->
                loaded != null && loaded.stamp().equals(stamp)
                    ? loaded
                    : new Progress.Loaded(file.size(), stamp, hash.apply(file)));
        continue;
      }
      if (file.part() != null) {
        // Noted without a hash, only to tell when it is gone.
        plain.put(ledger.nameOf(file.path()), new Progress.Loaded(file.size(), file.stamp(), ""));
      }
      String name = ledger.nameOf(written.place());
      if (copied.add(name)) {
        tables.put(name, new Progress.Followed(written.epoch(), new TreeMap<>(commits(written))));
      }
      requireNonNull(tables.get(name))
          .commits()
          .merge(folderOf(written, file), written.record().lastCommit(), Math::max);
    }
    return new Progress(plain, tables, before.mark());
  }

  private long lastRead(Written written, SourceFile file) {
    return commits(written).getOrDefault(folderOf(written, file), -1L);
  }

  private Map<String, Long> commits(Written written) {
    return followed(written)
        .filter(table -> table.epoch().equals(written.epoch()))
        .map(Progress.Followed::commits)
        .orElse(Map.of());
  }

  private Optional<Progress.Followed> followed(Written written) {
    return Optional.ofNullable(before.tables().get(ledger.nameOf(written.place())));
  }

  // A source may name some partitions today and more tomorrow.
  private static String folderOf(Written written, SourceFile file) {
    return new Ledger(written.place()).nameOf(file.path().resolveSibling(""));
  }
}
