package dev.assay.engine.language;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Nearest;
import dev.assay.engine.core.Span;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Scalar;
import dev.assay.engine.yaml.Sequence;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the {@code vars} of a pipeline file in the places that name them. */
final class Vars {
  private static final Pattern VAR = Pattern.compile("\\$\\{vars\\.([^}]*)}");
  private static final Pattern FROM_ENVIRONMENT = Pattern.compile("\\$\\{[A-Za-z_][^}\\s]*}");
  private static final Set<String> LEFT_ALONE = Set.of("vars", "environments", "description");
  private static final Set<String> TAKE_ENVIRONMENT = Set.of("path", "table", "badRecordsPath");

  private final Map<String, String> values = new HashMap<>();
  private final Consumer<Diagnostic> problems;

  /** What is wrong with each value that names an unknown var, by its place. */
  private final Map<Span, Diagnostic> unfilled = new HashMap<>();

  Vars(Mapping file, Consumer<Diagnostic> problems) {
    new Settings(file, PipelineGrammar.FILE)
        .pairs("vars")
        .forEach((name, value) -> values.put(name.text(), value.text()));
    this.problems = problems;
  }

  Mapping filled(Mapping file) {
    return (Mapping) fill(file, false);
  }

  /** Whether a problem lies in a value with an unknown var, which is all that is wrong there. */
  boolean explains(Diagnostic problem) {
    return unfilled.keySet().stream()
        .anyMatch(
            value ->
                value.contains(problem.span().start()) && value.contains(problem.span().end()));
  }

  /** Fails where a value in the node names an unknown var, with the error that the plan holds. */
  void requireFilled(Node node) {
    switch (node) {
      case Scalar scalar when unfilled.containsKey(scalar.span()) ->
          throw Failure.contract(requireNonNull(unfilled.get(scalar.span())));
      case Scalar _ -> {}
      case Sequence list -> list.items().forEach(this::requireFilled);
      case Mapping mapping -> mapping.entries().forEach(entry -> requireFilled(entry.value()));
    }
  }

  /** Where {@code literal}, nothing later fills in a variable of the environment. */
  private Node fill(Node node, boolean literal) {
    return switch (node) {
      case Scalar scalar -> scalar.text().contains("${") ? fill(scalar, literal) : scalar;
      case Sequence list ->
          new Sequence(
              list.items().stream().map(item -> fill(item, literal)).toList(), list.span());
      case Mapping mapping ->
          new Mapping(
              mapping.entries().stream().map(entry -> fill(entry, literal)).toList(),
              mapping.span());
    };
  }

  private Mapping.Entry fill(Mapping.Entry entry, boolean literal) {
    String key = entry.name();
    return LEFT_ALONE.contains(key)
        ? entry
        : new Mapping.Entry(
            entry.key(),
            fill(
                entry.value(),
                key.equals("nodes") || (literal && !TAKE_ENVIRONMENT.contains(key))));
  }

  private Scalar fill(Scalar written, boolean literal) {
    String text =
        VAR.matcher(written.text())
            .replaceAll(
                found -> {
                  if (!values.containsKey(found.group(1))) {
                    Span name = written.spanOf(found.start(1), found.end(1));
                    Diagnostic unknown =
                        Nearest.unknown("var", found.group(1), name, values.keySet());
                    unfilled.put(written.span(), unknown);
                    problems.accept(unknown);
                  }
                  return Matcher.quoteReplacement(
                      values.getOrDefault(found.group(1), found.group(1)));
                });
    // As a text in a filter it would match no row, and say nothing.
    Matcher variable = FROM_ENVIRONMENT.matcher(text);
    if (literal && variable.find()) {
      problems.accept(
          Diagnostic.error(
              "Only paths and connections are filled from the environment, so %s would stay as it is. Write the value in vars, and name it as ${vars.NAME}."
                  .formatted(variable.group()),
              written.span()));
    }
    return new Scalar(text, false, written.span(), written.document());
  }
}
