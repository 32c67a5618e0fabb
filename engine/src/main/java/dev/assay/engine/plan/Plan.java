package dev.assay.engine.plan;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.intake.Feed;
import dev.assay.engine.intake.Source;
import dev.assay.engine.trust.Permits;
import dev.assay.engine.trust.Secrets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A compiled contract. Broken text gives a partial plan.
 *
 * @param stages in the order in which they run; none where the text does not parse
 * @param permits knows what was left out for want of consent
 */
public record Plan(
    Path file,
    String text,
    List<Stage> stages,
    List<String> environments,
    List<Diagnostic> diagnostics,
    Permits permits) {
  /** Stands for a text that is not compiled yet. */
  public static Plan empty(Path file, String text) {
    return new Plan(file, text, List.of(), List.of(), List.of(), new Permits(_ -> false, Map.of()));
  }

  /** Whatever is shown, sent or logged about this plan goes through them. */
  public Secrets secrets() {
    return permits.secrets();
  }

  /** What its stages read besides files. */
  public List<Feed> feeds() {
    return stages.stream()
        .flatMap(stage -> stage.reads().stream())
        .flatMap(source -> Stream.ofNullable(source.feed()))
        .toList();
  }

  public boolean hasErrors() {
    return diagnostics.stream().anyMatch(Diagnostic::isError);
  }

  public Optional<Stage> stage(String name) {
    return stages.stream().filter(stage -> stage.name().equals(name)).findFirst();
  }

  public String unknownStage(String name) {
    return "Unknown stage \"%s\". The contract has %s."
        .formatted(name, stages.stream().map(Stage::name).collect(joining(", ")));
  }

  /**
   * Whether the columns that a stage reads are known only once an earlier stage has run: they come
   * from its script, or from flattening its rows.
   */
  public boolean awaitsColumns(Stage stage) {
    Set<Stage> unknown = new HashSet<>();
    for (Stage each : stages) {
      boolean follows =
          each.reads().stream()
              .anyMatch(
                  source ->
                      writersOf(source).stream()
                          .anyMatch(
                              writer -> unknown.contains(writer) || flattensAfter(source, writer)));
      if (each.equals(stage)) {
        return follows;
      }
      if (follows || each.script().isPresent()) {
        unknown.add(each);
      }
    }
    return false;
  }

  /** Whether a source flattens what the stage that writes it may have left nested. */
  public static boolean flattensAfter(Source source, Stage writer) {
    List<String> wanted = source.flatten();
    List<String> done = Optional.ofNullable(writer.source()).map(Source::flatten).orElse(null);
    return wanted != null && !wanted.equals(done) && !List.of().equals(done);
  }

  /** The same plan, for work that the user has asked for knowing of its scripts. */
  public Plan runningScripts() {
    return new Plan(file, text, stages, environments, diagnostics, permits.andScripts());
  }

  /** The stages whose targets this source would read. */
  public List<Stage> writersOf(Source source) {
    return stages.stream().filter(stage -> stage.writesInto(source)).toList();
  }
}
