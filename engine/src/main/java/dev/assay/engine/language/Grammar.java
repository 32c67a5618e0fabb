package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.PATH;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.rules.DatasetRules;
import dev.assay.engine.rules.RowRules;
import dev.assay.engine.rules.ServiceLevels;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.steps.Steps;
import dev.assay.engine.yaml.Mapping;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Every key of a contract. The parts that one reader owns are defined beside that reader. */
public final class Grammar {
  static final String USUAL_LOG = ".assay/runs.duckdb";

  private static final String FOR_READERS = "For people and catalogues.";

  private static final Shape.Block INFO =
      Shape.block(
              Key.optional("title", TEXT, "The contract's name."),
              Key.optional(
                  "target_layer",
                  TEXT,
                  "bronze, silver or gold: what the window calls the stage default."),
              Key.optional("domain", TEXT, "The business domain, for lineage."),
              Key.optional("system", TEXT, "The system that the data comes from, for lineage."))
          .and(
              Key.each(
                  Key::note,
                  FOR_READERS,
                  "table_name",
                  "version",
                  "description",
                  "owner",
                  "contact",
                  "status",
                  "classification",
                  "tags"));

  private static final Shape.Block METADATA =
      Shape.block(
              Key.optional("domain", TEXT, "The business domain, for lineage."),
              Key.optional("system", TEXT, "The system that the data comes from, for lineage."),
              Key.optional("run_log_database", PATH, "The DuckDB file that runs are logged in.")
                  .orElse(USUAL_LOG),
              Key.optional("run_log_table", TEXT, "The table in that file.").orElse("runs"),
              Key.optional(
                  "run_log_backend",
                  Shape.choice("duckdb").refusing("spark", "sqlite", "delta"),
                  "Must be duckdb."))
          .opened();

  private static final Shape.Block QUALITY =
      Shape.block(
          Key.optional(
              "row_rules",
              new Shape.Many(RowRules.LIST.entry()),
              "Conditions on each row. A row that fails one is quarantined."),
          Key.optional(
              "dataset_rules",
              new Shape.Many(DatasetRules.LIST.entry()),
              "Conditions on the good rows as a whole."),
          Key.flag("enforce_required", true, "Whether required fields are checked."),
          Key.flag(
              "fail_pipeline_on_dataset_error",
              false,
              "Whether a failed dataset rule stops the run before the target is written."));

  /** What the top level and each entry of {@code stages} may hold. */
  public static final Shape.Block STAGE =
      Shape.block(
              Key.optional(
                  "source", SourceReader.SOURCE, "The files or the database table to read."),
              Key.optional(
                  "links",
                  new Shape.Many(SourceReader.LINK_ENTRY),
                  "Reference data that steps and rules can use by name."),
              Key.optional("dataset", TEXT, "A second name for source in SQL."),
              Key.optional(
                  "model", ModelReader.MODEL, "The columns' names, types and constraints."),
              Key.optional("primary_key", Shape.COLUMNS, "The columns that identify a row."),
              Key.optional(
                  "schema_policy",
                  PolicyReader.SCHEMA_POLICY,
                  "What to do about columns that the model does not declare."),
              Key.optional(
                  "transformations",
                  new Shape.Many(StepReader.ENTRY),
                  "Steps that change the rows, in order."),
              Steps.EXTRACTION.key(),
              Key.optional("quality", QUALITY, "The rules."),
              Key.optional(
                  "service_levels",
                  ServiceLevels.SHAPE,
                  "Promises about freshness and volume. A breach is reported, and stops nothing."),
              Key.optional(
                  "materialization",
                  TargetReader.MATERIALIZATION,
                  "Where the good rows go, and how."),
              Key.optional("quarantine", TargetReader.QUARANTINE, "Where the failing rows go."),
              Key.optional(
                  "server", TargetReader.SERVER, "The target, where materialization names none."),
              Key.optional(
                  "environments",
                  new Shape.Named(TargetReader.ENVIRONMENT),
                  "Other values for server, by name; chosen with --env."),
              Key.optional(
                  "lineage", LineageReader.LINEAGE, "Columns that say where each row came from."),
              Key.optional("info", INFO, "What the contract is about."),
              Key.optional("metadata", METADATA, "Free notes, and where runs are logged."),
              Key.refused("logic", "Write a sql step instead."),
              ScriptReader.KEY,
              ExampleKeys.TESTS)
          .and(
              Key.each(
                  Key::note,
                  FOR_READERS,
                  "version",
                  "description",
                  "owner",
                  "tags",
                  "tier",
                  "schedule",
                  "natural_key",
                  "upstream",
                  "upstream_contracts",
                  "downstream",
                  "compliance",
                  "observatory",
                  "extensions",
                  "contract_file_name"));

  public static final Shape.Block CONTRACT =
      STAGE.and(
          List.of(
              Key.optional(
                  "stages",
                  new Shape.Named(STAGE),
                  "More stages, by name. Each overrides the top level, which is the stage default.")));

  private Grammar() {}

  /** Whether a file with these keys at its top is a pipeline file, and no contract. */
  public static boolean isPipelineFile(Stream<String> keys) {
    return keys.anyMatch(Set.of("pipelines", "nodes", "connections")::contains);
  }

  public static boolean isPipelineFile(Mapping root) {
    return isPipelineFile(root.entries().stream().map(Mapping.Entry::name));
  }
}
