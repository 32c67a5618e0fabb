package dev.assay.engine.run;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.ledger.Progress;
import dev.assay.engine.plan.Link;
import dev.assay.engine.plan.Loading;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Carries out {@code post_ingestion}. A file goes only if its target has it on record as loaded,
 * just as it is now.
 */
record Cleanup(Plan plan, Stage stage, Loading.Cleanup how) {
  /** Gives what went wrong. {@code ran} are the stages that have just done their work. */
  List<Diagnostic> perform(List<Stage> ran) {
    Source source = requireNonNull(stage.source());
    Ledger ledger = Ledger.of(requireNonNull(stage.target()));
    Map<String, Progress.Loaded> loaded = ledger.state().progress().files();
    List<Diagnostic> problems = new ArrayList<>();
    for (SourceFile file : SourceFiles.list(source)) {
      Progress.Loaded record = loaded.get(ledger.nameOf(file.path()));
      if (record == null
          || file.part() != null
          || !record.stamp().equals(file.stamp())
          || isNeeded(file.path(), ran)) {
        continue;
      }
      try {
        clear(file.path(), source);
      } catch (IOException e) {
        String verb = how.archive() == null ? "delete " : "archive ";
        String message =
            Failure.io(verb + file.path(), e, how.span()).getMessage()
                + " Its rows are stored, and will not load again.";
        problems.add(
            how.blocking()
                ? Diagnostic.error(message, how.span())
                : Diagnostic.warning(message, how.span()));
      }
    }
    return problems;
  }

  private boolean isNeeded(Path file, List<Stage> ran) {
    return plan.stages().stream()
        .anyMatch(
            other ->
                (other.target() != null
                        && other.target().places().stream().anyMatch(file::startsWith))
                    || Stream.concat(
                            other.links().stream().map(Link::source),
                            Stream.ofNullable(ran.contains(other) ? null : other.source()))
                        .anyMatch(source -> SourceFiles.wouldRead(source, file)));
  }

  private void clear(Path file, Source source) throws IOException {
    Path archive = how.archive();
    if (archive == null) {
      Files.delete(file);
      return;
    }
    Path wanted = archive.resolve(below(source, file));
    Files.createDirectories(wanted.resolveSibling(""));
    // Tomorrow's file may have today's name.
    Path free = wanted;
    for (int n = 2; Files.exists(free); n++) {
      free =
          wanted.resolveSibling(
              String.valueOf(wanted.getFileName()).replaceFirst("^[^.]*", "$0-" + n));
    }
    Files.move(file, free);
  }

  /** The file's path below the last folder that the source names without a wildcard. */
  private static Path below(Source source, Path file) {
    Path root = SourceFiles.root(source);
    return file.startsWith(root) && !file.equals(root)
        ? root.relativize(file)
        : requireNonNull(file.getFileName());
  }
}
