package dev.assay.engine.draft;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Numerals;
import dev.assay.engine.core.Span;
import dev.assay.engine.edit.Piece;
import dev.assay.engine.edit.Quoting;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.eval.FileReader;
import dev.assay.engine.intake.Batch;
import dev.assay.engine.intake.Intake;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.intake.Unreadable;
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
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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

  /** The same with the options that are likely to mend a fault, if any are known. */
  public Optional<Draft> mending(Failure fault) {
    Map<String, String> more = new LinkedHashMap<>(options);
    more.putAll(Unreadable.optionsFor(fault));
    return more.equals(options) ? Optional.empty() : Optional.of(new Draft(data, contract, more));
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

  /** The key {@code materialization} of a stage that replaces its target. */
  public static Piece.Pairs overwriting(String target) {
    return Piece.pairs()
        .and(
            "materialization",
            Piece.pairs().and("strategy", "overwrite").and("target_path", target));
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
    String text = Piece.pairs().and("source", sourceKeys(options)).lines(0);
    Plan plan = new Planner(Map.of()).plan(contract, text, Selection.ALL);
    Source source = Objects.requireNonNull(Trial.sound(plan).stages().getFirst().source());
    Intake.problem(source)
        .ifPresent(
            problem -> {
              throw Failure.contract(problem);
            });
    return source;
  }

  private String origin(Batch batch, boolean part) {
    return "Drafted from %s%s of %s."
            .formatted(
                part ? "the first " : "", Numerals.count(batch.rows(), "row"), data.getFileName())
        + (batch.malformed() == 0
            ? ""
            : " Malformed, and set aside by Bronze: "
                + Numerals.count(batch.malformed())
                + " more.");
  }

  private String text(String origin, Map<String, String> pinned, Checks checks) {
    String bronze = "out/" + stem(contract) + "/bronze.parquet";
    String silver = "out/" + stem(contract) + "/silver.parquet";
    return Quoting.comment(origin, 0)
        + "stages:\n"
        + "  # Bronze keeps the file as it came.\n"
        + "  bronze:\n"
        + Piece.pairs().and("source", sourceKeys(pinned)).and(overwriting(bronze)).lines(4)
        + "\n  # Silver types it, and quarantines what fails.\n"
        + (checks.hasPersonalField() ? "  # pii hides nothing; masking: partial does.\n" : "")
        + "  silver:\n"
        + Piece.pairs().and("source", Piece.pairs().and("path", bronze)).lines(4)
        + checks.lines(4)
        + overwriting(silver).lines(4);
  }

  private Piece.Pairs sourceKeys(Map<String, String> pinned) {
    Piece.Pairs source = Piece.pairs().and("path", relative(contract, data));
    return pinned.isEmpty()
        ? source
        : source.and("options", Piece.inline().and(Piece.pairs(pinned)));
  }
}
