package dev.assay.engine.stored;

import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Span;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.plan.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Where Assay keeps rows: one file, or a folder of parts among which other files may lie. */
public record Place(Path path) {
  private static final Pattern PART =
      Pattern.compile("(part-\\d{8}T\\d{9}-\\d{5})-[0-9a-f]{8}\\.parquet");
  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  public boolean isFolder() {
    return Target.isFolder(path);
  }

  /** Whether Assay wrote this file here. */
  public boolean owns(Path file) {
    if (!isFolder() || !isPart(file) || !file.startsWith(path)) {
      return file.equals(path);
    }
    // A folder that is no partition may be another stage's target, or a quarantine.
    return IntStream.range(path.getNameCount(), file.getNameCount() - 1)
        .allMatch(i -> file.getName(i).toString().contains("="));
  }

  public List<SourceFile> files(Span blame) {
    return Files.exists(path)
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
        csv ? "csv" : "parquet",
        null,
        options,
        null,
        List.of(),
        blame);
  }

  /** The place that a file would belong to, had Assay written it. */
  public static Place around(Path file) {
    Path place = file;
    if (isPart(file)) {
      do {
        place = place.resolveSibling("");
      } while (String.valueOf(place.getFileName()).contains("=") && !new Ledger(place).exists());
    }
    return new Place(place);
  }

  public static boolean isPart(Path file) {
    return PART.matcher(String.valueOf(file.getFileName())).matches();
  }

  /** The name of a run's n-th part. Parts sort by their time. */
  public static String partName(Instant time, int serial, String runId) {
    return named(String.format(Locale.ROOT, "part-%s-%05d", MOMENT.format(time), serial), runId);
  }

  /** The part that takes the place of another, in the same order. */
  public static Path successorOf(Path part, String runId) {
    return part.resolveSibling(
        named(PART.matcher(String.valueOf(part.getFileName())).replaceFirst("$1"), runId));
  }

  private static String named(String stem, String runId) {
    return stem + "-" + Keys.of(runId).substring(0, 8) + ".parquet";
  }
}
