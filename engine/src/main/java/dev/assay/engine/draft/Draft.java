package dev.assay.engine.draft;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.edit.Quoting;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.eval.FileReader;
import dev.assay.engine.intake.Batch;
import dev.assay.engine.intake.Intake;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.language.Planner;
import dev.assay.engine.language.Selection;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.rel.Space;
import dev.assay.engine.trial.Trial;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The first contract for a data file: Bronze keeps it as it came, and Silver types and checks it.
 *
 * @param options the {@code source.options} that the caller knows the file to need
 */
public record Draft(Path data, Path contract, Map<String, String> options) {
  private static final int FIRST_ROWS = 50_000;

  /** Options that go without saying. */
  private static final Map<String, String> USUAL =
      Map.of("quote", "\"", "encoding", "utf-8", "header", "true", "skip_rows", "0");

  /** Judges by all rows. */
  public String fromAllRows(Job job) {
    return write(job, false);
  }

  /** For a window that must open now: of a large file, only the first rows are looked at. */
  public String fromFirstRows(Job job) {
    return write(job, true);
  }

  /** Without a look at the rows, for a file whose options have yet to be mended. */
  public String bare() {
    return text("Nothing could be drafted from " + data.getFileName() + ".", options, new Checks());
  }

  /** The same with the option that a fault's message gives as an example, if it gives one. */
  public Optional<Draft> mending(Failure fault) {
    Matcher example =
        Pattern.compile("source\\.options, as in (\\w+): ([\\w-]+)\\.")
            .matcher(fault.diagnostic().message());
    if (!example.find()) {
      return Optional.empty();
    }
    Map<String, String> more = new LinkedHashMap<>(options);
    more.put(example.group(1), example.group(2));
    return Optional.of(new Draft(data, contract, more));
  }

  /** The path as a contract in that place would name it. */
  public static String relative(Path contract, Path file) {
    Path folder = Objects.requireNonNull(contract.toAbsolutePath().normalize().getParent());
    Path whole = file.toAbsolutePath().normalize();
    String path =
        (Objects.equals(folder.getRoot(), whole.getRoot()) ? folder.relativize(whole) : whole)
            .toString();
    return path.isEmpty() ? "." : path.replace(File.separatorChar, '/');
  }

  /** A file's name without its extensions. */
  public static String stem(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("(?i)(?<=.)(\\.\\w+)?(\\.gz)?$", "");
  }

  private String write(Job job, boolean hurried) {
    Source source = source();
    List<SourceFile> files = SourceFiles.list(source);
    if (files.isEmpty()) {
      throw Failure.resource("There is no data file at " + data + ".", Span.NONE);
    }
    try (Trial trial = new Trial(Map.of(), job)) {
      Evaluator evaluator = trial.evaluator();
      boolean part = hurried && FileReader.isLarge(files);
      Space.Read read =
          (part ? evaluator.firstRows(FIRST_ROWS) : evaluator.reader()).read(source, files);
      Batch batch = read.batch();
      if (batch.columns().isEmpty()) {
        throw Failure.resource(
            data + " is empty, so there is nothing to draft a contract from.", Span.NONE);
      }
      List<Slot> columns =
          IntStream.range(0, batch.columns().size())
              .mapToObj(i -> Slot.read(batch.columns().get(i).name(), read.terms().get(i), false))
              .toList();
      Checks checks = FieldDraft.of(evaluator, Rows.all(read), columns);
      Map<String, String> pinned = new LinkedHashMap<>();
      // The first rows do not yet tell how to read all of a file.
      batch.detections().stream()
          .limit(part ? 0 : 1)
          .forEach(detection -> pinned.putAll(detection.options()));
      pinned.entrySet().removeAll(USUAL.entrySet());
      pinned.putAll(options);
      return text(origin(batch, part), pinned, checks);
    }
  }

  private Source source() {
    String text =
        "source: " + Inline.of("path", relative(contract, data)).and("options", inline(options));
    Plan plan = new Planner(Map.of()).plan(contract, text, Selection.ALL);
    Source source = Objects.requireNonNull(Trial.sound(plan).stages().getFirst().source());
    Intake.problem(source)
        .ifPresent(
            problem -> {
              throw new Failure(Failure.Kind.CONTRACT, problem);
            });
    return source;
  }

  private String origin(Batch batch, boolean part) {
    return String.format(
            Locale.ROOT,
            "Drafted from %s%,d row%s of %s.",
            part ? "the first " : "",
            batch.rows(),
            batch.rows() == 1 ? "" : "s",
            data.getFileName())
        + (batch.malformed() == 0
            ? ""
            : String.format(
                Locale.ROOT, " Malformed, and set aside by Bronze: %,d more.", batch.malformed()));
  }

  private String text(String origin, Map<String, String> pinned, Checks checks) {
    String folder = "out/" + stem(contract) + "/";
    String silver = checks.yaml();
    String personal =
        silver.contains("pii: true") ? "\n  # pii hides nothing; masking: partial does." : "";
    return """
        %s
        stages:
          # Bronze keeps the file as it came.
          bronze:
            source:
              path: %s
        %s    materialization:
              strategy: overwrite
              target_path: %s

          # Silver types it, and quarantines what fails.%s
          silver:
            source: {path: %4$s}
        %s    materialization:
              strategy: overwrite
              target_path: %s
        """
        .formatted(
            Inline.comment(origin),
            Quoting.yaml(relative(contract, data)),
            pinned.isEmpty() ? "" : "      options: " + inline(pinned) + "\n",
            Quoting.yaml(folder + "bronze.parquet"),
            personal,
            silver.indent(4),
            Quoting.yaml(folder + "silver.parquet"));
  }

  private static Inline inline(Map<String, String> options) {
    Inline inline = new Inline();
    options.forEach(inline::and);
    return inline;
  }
}
