package dev.assay.engine.stored;

import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Span;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.intake.SourceFiles;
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

/** Where Assay keeps rows: one file, or a folder of parts among which other files may lie. */
public record Place(Path path) {
  private static final Pattern PART = Pattern.compile("part-\\d{8}T\\d{9}-[0-9a-f]{8}\\.parquet");
  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  public boolean isFolder() {
    return Target.isFolder(path);
  }

  /** Whether Assay wrote this file here. */
  public boolean owns(Path file) {
    return isFolder()
        ? file.startsWith(path) && PART.matcher(String.valueOf(file.getFileName())).matches()
        : file.equals(path);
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

  /** The file that a run's rows go to. Parts sort by their time. */
  public Path fileFor(Instant time, String runId) {
    return isFolder()
        ? path.resolve(
            "part-" + MOMENT.format(time) + "-" + Keys.of(runId).substring(0, 8) + ".parquet")
        : path;
  }
}
