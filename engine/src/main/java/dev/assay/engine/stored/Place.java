package dev.assay.engine.stored;

import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Span;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.plan.Target;
import dev.assay.engine.storage.Volume;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Where Assay keeps rows: one file, a folder of parts among which other files may lie, or a Delta
 * table.
 */
public record Place(Path path, Volume volume, boolean delta) {
  private static final Pattern PART =
      Pattern.compile("(part-\\d{8}T\\d{9}-\\d{5})-[0-9a-f]{8}\\.parquet");
  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  public static Place of(Target target) {
    return of(target, target.path());
  }

  /** One of the target's places. */
  public static Place of(Target target, Path path) {
    return new Place(path, target.volume(), target.delta() && path.equals(target.path()));
  }

  public Ledger ledger() {
    return new Ledger(path, volume, delta);
  }

  public boolean isFolder() {
    return Target.isFolder(path);
  }

  /** Whether Assay wrote this file here, or it is the table's. */
  public boolean owns(Path file) {
    if (delta) {
      return file.startsWith(path);
    }
    if (!isFolder() || !isPart(file) || !file.startsWith(path)) {
      return file.equals(path);
    }
    // A folder that is no partition may be another stage's target, or a quarantine.
    return IntStream.range(path.getNameCount(), file.getNameCount() - 1)
        .allMatch(i -> file.getName(i).toString().contains("="));
  }

  public List<SourceFile> files(Span blame) {
    return volume.isRemote(path) || Files.exists(path)
        ? SourceFiles.list(source(blame)).stream().filter(file -> owns(file.path())).toList()
        : List.of();
  }

  /** Reads it back, leaving nothing to detection. */
  public Source source(Span blame) {
    boolean csv = Target.isCsv(path);
    Map<String, Source.Option> options = new TreeMap<>();
    if (csv) {
      Map.of("delimiter", ",", "header", "true", "skip_rows", "0")
          .forEach((name, value) -> options.put(name, new Source.Option(List.of(value), blame)));
    }
    return new Source(
            path.resolveSibling(""),
            path.toString(),
            csv ? "csv" : delta ? "delta" : "parquet",
            null,
            options,
            null,
            List.of(),
            blame)
        .on(volume);
  }

  /** The place that a file would belong to, had Assay written it. */
  public static Place around(SourceFile file) {
    Volume volume = file.volume();
    if (file.part() != null) {
      return new Place(file.part().schema().table().path(), volume, true);
    }
    Path place = file.path();
    if (isPart(place)) {
      do {
        place = place.resolveSibling("");
      } while (String.valueOf(place.getFileName()).contains("=")
          && !(volume.isFolder(place.resolveSibling(Ledger.HOME))
              && new Ledger(place, volume, false).exists()));
    }
    return new Place(place, volume, false);
  }

  public static boolean isPart(Path file) {
    return PART.matcher(String.valueOf(file.getFileName())).matches();
  }

  /** The name of a run's n-th part. Parts sort by their time. */
  public static String partName(Instant time, int serial, String runId) {
    return named(String.format(Locale.ROOT, "part-%s-%05d", MOMENT.format(time), serial), runId);
  }

  /** The part that takes the place of another, in the same order. */
  public static Path successorOf(Path part, Instant time, String runId) {
    String seed = runId + part.getFileName();
    Matcher name = PART.matcher(String.valueOf(part.getFileName()));
    return part.resolveSibling(
        name.matches() ? named(name.group(1), seed) : partName(time, 0, seed));
  }

  private static String named(String stem, String runId) {
    return stem + "-" + Keys.of(runId).substring(0, 8) + ".parquet";
  }
}
