package dev.assay.app.cli;

import dev.assay.engine.language.Selection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What every command takes that reads contracts. */
class StageOptions {
  @Option(names = "--stage", paramLabel = "NAME", description = "Only this stage.")
  @Nullable String stage;

  @Option(
      names = "--env",
      paramLabel = "NAME",
      description = "An entry of environments; else LAKELOGIC_ENV.")
  @Nullable String environment;

  // Output has seen it already, since even a wrong call must answer in JSON.
  @Option(names = "--json", description = "Print one JSON object on one line.")
  boolean json;

  Selection selection() {
    return Selection.of(stage, environment);
  }
}
