package dev.assay.engine.eval;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Severity;
import dev.assay.engine.core.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a run is carried out on. A preview is always on DuckDB. */
public enum Engine {
  DUCKDB,
  SPARK;

  /** The variable of the environment that names it. */
  public static final String VARIABLE = "LAKELOGIC_ENGINE";

  /** The variable that holds the address of a Spark Connect server. */
  public static final String SPARK_ADDRESS = "SPARK_REMOTE";

  public static Engine of(Map<String, String> variables) {
    String name = nameIn(variables);
    return switch (name) {
      case "", "duckdb", "polars", "pandas" -> DUCKDB;
      case "spark" -> SPARK;
      default ->
          throw Failure.contract(
              "Assay does not support the engine " + name + ". It runs on duckdb and spark.",
              Span.NONE);
    };
  }

  /** Says so where another engine stands in for the one that is named. */
  public static List<Diagnostic> notes(Map<String, String> variables) {
    String name = nameIn(variables);
    return name.isEmpty() || of(variables).name().equalsIgnoreCase(name)
        ? List.of()
        : List.of(
            new Diagnostic(
                Severity.INFO,
                "The engine " + name + " runs on DuckDB here.",
                null,
                Span.NONE,
                null));
  }

  /** An environment in which the engine of this name is the chosen one. */
  public static Map<String, String> choosing(String name, Map<String, String> variables) {
    Map<String, String> chosen = new HashMap<>(variables);
    chosen.put(VARIABLE, name);
    return chosen;
  }

  private static String nameIn(Map<String, String> variables) {
    return variables.getOrDefault(VARIABLE, "").strip().toLowerCase(Locale.ROOT);
  }
}
