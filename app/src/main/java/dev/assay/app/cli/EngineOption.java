package dev.assay.app.cli;

import dev.assay.engine.eval.Engine;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The choice of engine. */
final class EngineOption {
  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description = "duckdb or spark; else LAKELOGIC_ENGINE.")
  private @Nullable String engine;

  /** The environment with this choice in it. */
  Map<String, String> in(Map<String, String> variables) {
    return engine == null ? variables : Engine.choosing(engine, variables);
  }
}
