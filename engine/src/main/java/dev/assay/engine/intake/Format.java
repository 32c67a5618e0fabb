package dev.assay.engine.intake;

import dev.assay.engine.core.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The kinds of file that can be read. */
enum Format {
  CSV,
  JSON,
  TEXT,
  EXCEL,
  PARQUET;

  private static final List<String> NAMES =
      List.of("csv", "tsv", "json", "jsonl", "ndjson", "text", "xlsx", "excel", "parquet", "delta");

  /** The format that the source names, if it names one. */
  static Optional<Format> named(Source source) {
    String name = source.format();
    if (name == null) {
      return Optional.empty();
    }
    Optional<Format> format = ofName(name);
    if (format.isEmpty()) {
      throw Failure.contract(
          "Files of the format \""
              + name
              + "\" cannot be read. The formats are "
              + String.join(", ", NAMES)
              + ".",
          source.span());
    }
    return format;
  }

  static Format of(Source source, Path file) {
    return named(source)
        .or(() -> ofWord(extension(file.toString())))
        .orElseThrow(
            () ->
                Failure.contract(
                    "The name "
                        + file.getFileName()
                        + " does not tell the file's format. Set format to one of "
                        + String.join(", ", NAMES)
                        + ".",
                    source.span()));
  }

  /** The word, such as "tsv", that the source or else the file's name has for the format. */
  static String word(Source source, Path file) {
    String name = source.format();
    return name == null ? extension(file.toString()) : name.strip().toLowerCase(Locale.ROOT);
  }

  /** Whether a folder's file of this name is data, given the format that the source names. */
  static boolean belongs(String fileName, @Nullable String formatName) {
    String extension = extension(fileName);
    Optional<Format> own = ofWord(extension);
    Optional<Format> wanted = Optional.ofNullable(formatName).flatMap(Format::ofName);
    if (wanted.isEmpty()) {
      return own.isPresent() && !extension.equals("txt");
    }
    boolean plain = Set.of("txt", "dat", "log").contains(extension);
    return own.equals(wanted)
        || extension.isEmpty()
        || switch (wanted.get()) {
          case CSV, JSON -> plain;
          case TEXT -> plain || own.equals(Optional.of(CSV)) || own.equals(Optional.of(JSON));
          case EXCEL, PARQUET -> false;
        };
  }

  private static Optional<Format> ofName(String name) {
    String word = name.strip().toLowerCase(Locale.ROOT);
    return word.equals("delta") ? Optional.of(PARQUET) : ofWord(word);
  }

  private static Optional<Format> ofWord(String word) {
    return Optional.ofNullable(
        switch (word) {
          case "csv", "tsv", "tab", "psv", "txt" -> CSV;
          case "json", "jsonl", "ndjson" -> JSON;
          case "text" -> TEXT;
          case "xlsx", "xlsm", "xls", "excel" -> EXCEL;
          case "parquet", "pq" -> PARQUET;
          default -> null;
        });
  }

  private static String extension(String path) {
    String lower = path.toLowerCase(Locale.ROOT);
    String name = lower.endsWith(".gz") ? lower.substring(0, lower.length() - 3) : lower;
    int dot = name.lastIndexOf('.');
    return dot > Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\'))
        ? name.substring(dot + 1)
        : "";
  }
}
