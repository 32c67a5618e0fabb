package dev.assay.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Severity;
import dev.assay.engine.core.Span;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The choice of engine, which scripts written for LakeLogic make. */
final class EngineOption {
  @Option(names = "--engine", paramLabel = "NAME", description = "duckdb; else LAKELOGIC_ENGINE.")
  private @Nullable String engine;

  /** What to say about the choice. One that cannot be carried out is a {@link Failure}. */
  List<Diagnostic> check(Map<String, String> variables) {
    String name =
        requireNonNullElse(engine, variables.getOrDefault("LAKELOGIC_ENGINE", ""))
            .toLowerCase(Locale.ROOT);
    return switch (name) {
      case "", "duckdb" -> List.of();
      case "polars", "pandas" ->
          List.of(
              new Diagnostic(
                  Severity.INFO,
                  "The engine " + name + " runs on DuckDB here.",
                  null,
                  Span.NONE,
                  null));
      default ->
          throw Failure.contract(
              "Assay does not support the engine " + name + ". It runs on duckdb.", Span.NONE);
    };
  }
}
