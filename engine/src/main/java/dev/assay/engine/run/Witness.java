package dev.assay.engine.run;

import dev.assay.engine.bind.Reader;
import dev.assay.engine.bind.ReaderAround;
import dev.assay.engine.core.Failure;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.rel.Space;
import dev.assay.engine.stored.Place;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A reader that notes each file it is asked for, so that a commit can tell what it rests on and
 * whether that has changed.
 */
final class Witness extends ReaderAround {
  private record Sighting(Source source, List<SourceFile> files) {}

  private final Hashes hashes;
  private final Predicate<Source> isInput;
  private final List<Sighting> sightings = new ArrayList<>();

  Witness(Reader reader, Hashes hashes, Predicate<Source> isInput) {
    super(reader);
    this.hashes = hashes;
    this.isInput = isInput;
  }

  @Override
  public Space.Read read(Source source, List<SourceFile> files) {
    sightings.add(new Sighting(source, List.copyOf(files)));
    if (isInput.test(source)) {
      hashes.begin(files);
    }
    return reader.read(source, files);
  }

  @Override
  public String hash(SourceFile file) {
    return hashes.of(file);
  }

  /** The files of the source and the links that were read. */
  List<SourceFile> inputs() {
    return sightings.stream()
        .filter(seen -> isInput.test(seen.source))
        .flatMap(seen -> seen.files.stream())
        .distinct()
        .toList();
  }

  /**
   * Fails where a file that was read is no longer the same. New files may have landed meanwhile:
   * they are the next run's.
   */
  void requireUnchanged() {
    for (Sighting seen : sightings) {
      if (seen.files.stream().allMatch(Witness::isSnapshot)) {
        continue;
      }
      Set<SourceFile> now = new HashSet<>(SourceFiles.list(seen.source));
      seen.files.stream()
          .filter(file -> !now.contains(file))
          .findFirst()
          .ifPresent(
              file -> {
                throw changed(file.path(), seen.source);
              });
    }
  }

  /** Fails where a listing of another target's parts may have caught only some of a commit. */
  static void requireSameParts(Source source, List<SourceFile> listed) {
    Set<SourceFile> known = new HashSet<>(listed);
    listed.stream()
        .filter(file -> file.part() == null && Place.isPart(file.path()))
        .map(Place::around)
        .distinct()
        .forEach(
            place -> {
              place.volume().refresh();
              place.ledger().awaitCommit();
              if (SourceFiles.list(source).stream()
                  .anyMatch(file -> place.owns(file.path()) && !known.contains(file))) {
                throw changed(place.path(), source);
              }
            });
  }

  /** A Delta table's files never change, and an object is fetched as it was listed. */
  private static boolean isSnapshot(SourceFile file) {
    return file.part() != null || file.volume().isRemote(file.path());
  }

  private static Failure changed(Path file, Source source) {
    return Failure.resource(
        file + " changed while it was read, so nothing was stored. Run again once it is complete.",
        source.span());
  }
}
