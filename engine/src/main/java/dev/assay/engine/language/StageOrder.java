package dev.assay.engine.language;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.plan.NodeOptions;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Orders stages by who reads whose target, and finds writes that would get in one another's way.
 */
final class StageOrder {
  private StageOrder() {}

  static List<Stage> of(List<Stage> written, Consumer<Diagnostic> problems) {
    List<Stage> waiting = new ArrayList<>(written);
    List<Stage> ordered = new ArrayList<>();
    while (!waiting.isEmpty()) {
      Optional<Stage> next =
          waiting.stream()
              .filter(stage -> waiting.stream().noneMatch(other -> feeds(other, stage)))
              .findFirst();
      if (next.isEmpty()) {
        String names = waiting.stream().map(Stage::name).collect(joining(", "));
        problems.accept(
            Diagnostic.error(
                (waiting.getLast().node() == null
                        ? "These stages read one another's targets in a cycle: "
                        : "These nodes depend on one another in a cycle: ")
                    + names
                    + ".",
                waiting.getLast().span()));
      }
      Stage stage = next.orElse(waiting.getFirst());
      waiting.removeIf(other -> other.name().equals(stage.name()));
      ordered.add(stage);
    }
    return List.copyOf(ordered);
  }

  static void checkTargets(List<Stage> stages, Path contract, Consumer<Diagnostic> problems) {
    Map<Path, Stage> owners = new LinkedHashMap<>();
    for (Stage stage : stages) {
      Target target = stage.target();
      if (target == null) {
        continue;
      }
      clash(stage, target, owners, contract)
          .ifPresent(message -> problems.accept(Diagnostic.error(message, target.span())));
      target.places().forEach(place -> owners.putIfAbsent(real(place), stage));
    }
  }

  private static Optional<String> clash(
      Stage stage, Target target, Map<Path, Stage> owners, Path contract) {
    if (target.places().stream().distinct().count() < target.places().size()) {
      return Optional.of("The target and its quarantine must be different places.");
    }
    for (Path place : target.places()) {
      Path shown =
          contract
              .resolveSibling("")
              .relativize(place.startsWith(contract.getRoot()) ? place : contract);
      Stage owner = owners.get(real(place));
      if (owner != null) {
        return Optional.of(
            "The stages %s and %s both write to %s. Give each its own target."
                .formatted(owner.name(), stage.name(), shown));
      }
      if (stage.reads().stream()
          .anyMatch(source -> Target.holdsFilesOf(place, source) || isListed(place, source))) {
        return Optional.of(
            "The stage %s would read what it writes to %s. Give it a target outside its source."
                .formatted(stage.name(), shown));
      }
    }
    return Optional.empty();
  }

  // A link in the file system gives a file a second name, which a comparison of paths would miss.
  private static boolean isListed(Path place, Source source) {
    try {
      return Files.isRegularFile(place)
          && SourceFiles.list(source).stream()
              .anyMatch(
                  file ->
                      file.size() == place.toFile().length()
                          && real(file.path()).equals(real(place)));
    } catch (Failure _) {
      return false;
    }
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException _) {
      return path;
    }
  }

  private static boolean feeds(Stage writer, Stage reader) {
    NodeOptions node = reader.node();
    return !writer.name().equals(reader.name())
        && (reader.reads().stream().anyMatch(writer::writesInto)
            || (node != null && node.after().contains(writer.name())));
  }
}
