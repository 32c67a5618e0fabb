package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.NUMBER;
import static dev.assay.engine.shape.Shape.Value.SQL;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.rules.NodeTests;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Mapping;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Every key of a pipeline file. The parts that one reader owns are defined beside that reader. */
public final class PipelineGrammar {
  /** What a node's SQL calls its current rows. */
  public static final String ROWS = "df";

  /** The keys of a contract that a node may have too. */
  static final List<String> BORROWED = List.of("model", "transformations", "quality");

  private static final String FOR_READERS = "For people and other tools.";
  private static final String NO_FUNCTIONS =
      "Write it as sql, or use one of Assay's steps under the node's transformations.";

  private static final Shape.Block STEP =
      Shape.block(
              Key.required(
                  "sql",
                  SQL,
                  "A SELECT over df, the current rows, and the nodes that this one depends on."),
              Key.refused("sql_file", "Write the SQL here."),
              Key.note("name", "What to call the step."),
              Key.note("description", "What the step is for."))
          .and(Key.each(Key::refused, NO_FUNCTIONS, "function", "operation", "params"))
          .withShorthand("sql");

  private static final Shape.Block GATE =
      Shape.block(
              Key.optional(
                      "require_pass_rate",
                      NUMBER,
                      "The share of rows that must not be quarantined, from 0 to 1.")
                  .orElse("0.95"),
              Key.optional(
                      "on_fail",
                      Shape.choice("abort", "write_valid_only").refusing("warn_and_write"),
                      "Stops the run, or warns and writes the good rows.")
                  .orElse("abort"))
          .and(Key.each(Key::refused, "Write a test instead.", "thresholds", "row_count"));

  private static final Shape.Block VALIDATION =
      Shape.block(
          Key.optional("tests", new Shape.Many(NodeTests.TEST), "The checks."),
          Key.optional("mode", Shape.choice("fail", "warn"), "warn lets no test stop the run.")
              .orElse("fail"),
          Key.optional(
              "quarantine",
              Shape.block()
                  .and(Connections.PLACE)
                  .and(
                      List.of(
                          Key.note("add_columns", "Quarantined rows always carry their reasons."),
                          Key.refused("retention_days", "Quarantined rows are never deleted."))),
              "Where the failing rows go; by default _quarantine/ beside the table."),
          Key.optional("gate", GATE, "Stops the run where too many rows are quarantined."),
          Key.note("on_fail", "For tools that send alerts."));

  public static final Shape.Block NODE =
      Shape.block(
              Key.required(
                  "name",
                  TEXT,
                  "What the stage is called, and its rows in the SQL of other nodes."),
              Key.optional(
                  "depends_on",
                  Shape.TEXTS,
                  "The nodes that run first. Without read, the first gives the rows."),
              Key.optional("read", NodeSource.READ, "The files or the table to read."),
              Key.optional(
                  "contracts",
                  new Shape.Many(NodeTests.TEST),
                  "Checks of the rows as they are read."),
              Key.optional(
                  "transform",
                  Shape.block(Key.optional("steps", new Shape.Many(STEP), "SQL, in order.")),
                  "What is done to the rows."),
              Key.optional("validation", VALIDATION, "Checks of the rows after the steps."),
              Key.optional("write", NodeTarget.WRITE, "Where the good rows go, and how."),
              Key.flag("enabled", true, "false leaves the node out of every run."),
              Key.optional(
                  "on_error",
                  Shape.choice("fail_fast").refusing("fail_later", "ignore"),
                  "Must be fail_fast: a run ends at the first node that fails."))
          .and(BORROWED.stream().map(name -> Grammar.STAGE.key(name).orElseThrow()).toList())
          .and(
              Key.each(
                  Key::note, FOR_READERS, "description", "tags", "columns", "cache", "log_level"))
          .and(Key.each(Key::refused, NO_FUNCTIONS, "transformer", "params", "pre_sql", "post_sql"))
          .and(
              List.of(
                  Key.refused("inputs", "Use read and depends_on."),
                  Key.refused("materialized", "Choose a mode in write.").orElse("table"),
                  Key.refused("streaming", "Read with incremental.").orElse("false"),
                  Key.refused("schema_policy", "Set merge_schema in write."),
                  Key.refused("privacy", "Set masking on a field of the node's model."),
                  Key.refused("sensitive", "Set masking on a field of the node's model.")
                      .orElse("false")));

  private static final Key NODES =
      Key.optional("nodes", new Shape.Many(NODE), "Each node is a stage of its name.");

  private static final Key CONNECTIONS =
      Key.optional(
          "connections",
          new Shape.Named(Connections.CONNECTION),
          "Folders, buckets and databases, by name.");

  private static final Key VARS =
      Key.optional(
          "vars", new Shape.Named(TEXT), "Values that connections and nodes name as ${vars.NAME}.");

  public static final Shape.Block FILE =
      Shape.block(
              CONNECTIONS,
              Key.optional(
                  "pipelines",
                  new Shape.Many(
                      Shape.block(
                              Key.required("pipeline", TEXT, "The group's name.").alias("name"),
                              NODES)
                          .and(Key.each(Key::note, FOR_READERS, "layer", "description", "owner"))),
                  "Nodes in groups."),
              NODES,
              VARS,
              Key.optional(
                  "environments",
                  new Shape.Named(Shape.block(CONNECTIONS, VARS)),
                  "Other values for connections and vars, by name; chosen with --env."),
              ExampleKeys.TESTS,
              Key.note("engine", "The engine is chosen with --engine."),
              Key.refused("imports", "Write the nodes in this file."),
              Key.refused("alerts", "Act on the exit status of assay run."))
          .and(
              Key.each(
                  Key::note,
                  FOR_READERS,
                  "project",
                  "description",
                  "version",
                  "owner",
                  "story",
                  "system",
                  "lineage",
                  "logging",
                  "performance",
                  "retry",
                  "semantic"));

  private PipelineGrammar() {}

  /** The file's nodes, in written order. */
  public static List<Settings> nodes(Mapping root) {
    Settings file = new Settings(root, FILE);
    return Stream.concat(file.blocks("pipelines").stream(), Stream.of(file))
        .flatMap(group -> group.blocks("nodes").stream())
        .sorted(Comparator.comparingInt(node -> node.span().start()))
        .toList();
  }
}
