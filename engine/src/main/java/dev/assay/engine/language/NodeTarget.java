package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.FLAG;
import static dev.assay.engine.shape.Shape.Value.SQL;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.plan.Lineage;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Scalars;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Scalar;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what a node's {@code write} says, as a contract's {@code materialization}. */
record NodeTarget(Settings write, Connections connections, Rewording words) {
  private static final String TUNING = "Tunes a table; it changes no row.";
  private static final String PARTITIONS = "The columns that make column=value folders.";
  private static final String NEW_COLUMNS =
      "New columns are added to the table, unless this is false: then they stop the run.";

  private static final Shape.Block OPTIONS =
      Shape.block(
          Key.optional("mergeSchema", FLAG, NEW_COLUMNS),
          Key.optional("partitionBy", Shape.COLUMNS, PARTITIONS).alias("partition_by"),
          Key.optional(
              "replaceWhere",
              SQL,
              "An overwrite replaces only the rows that meet this. Every new row must meet it."),
          Key.optional("keys", Shape.COLUMNS, "For upsert: the columns that identify a row."),
          Key.note("overwriteSchema", "An overwrite always gives the table the new rows' columns."),
          Key.refused("header", "A CSV file always gets its header.").orElse("true"));

  static final Shape.Block WRITE =
      Shape.block()
          .and(Connections.PLACE)
          .and(
              List.of(
                  Key.optional(
                      "format",
                      Shape.choice("delta", "parquet", "csv")
                          .refusing("json", "avro", "excel", "sql", "jdbc", "sql_server"),
                      "delta, unless the path ends in .parquet or .csv."),
                  Key.optional(
                          "mode",
                          Shape.choice("overwrite", "append", "upsert", "merge")
                              .refusing("append_once"),
                          "Replaces all rows, adds the rows, or replaces those of the same keys.")
                      .orElse("overwrite"),
                  Key.optional("partition_by", Shape.COLUMNS, PARTITIONS),
                  Key.optional("merge_schema", FLAG, NEW_COLUMNS),
                  Key.flag(
                      "add_metadata", false, "Adds _extracted_at and _source_file to the lineage."),
                  Key.optional("options", OPTIONS, "How the table is written."),
                  Key.refused("skip_if_unchanged", "Read with incremental.").orElse("false"),
                  Key.refused(
                      "first_run_query", "A stateful read loads all rows on its first run."),
                  Key.refused("streaming", "Read with incremental.")))
          .and(
              Key.each(
                  Key::note,
                  TUNING,
                  "zorder_by",
                  "table_properties",
                  "auto_optimize",
                  "register_table"));

  /** Whether the rows of earlier runs stay. */
  static boolean accumulates(Settings write) {
    return !write.word("mode").equals("overwrite") || write.block("options").has("replaceWhere");
  }

  private Rewording place() {
    Scalar path = connections.path(write);
    boolean file = path.text().matches("(?i).*\\.(parquet|csv)");
    Rewording place = words.at(write.span()).put("path", path);
    return write.has("format") || file
        ? place.copy("format", write, "format")
        : place.put("format", "delta");
  }

  Rewording materialization() {
    write.requireValid("write");
    Settings options = write.block("options");
    String mode = write.word("mode");
    boolean keyed = mode.equals("upsert") || mode.equals("merge");
    if (keyed != options.has("keys")) {
      throw Failure.contract(
          "An upsert needs keys, as in options: {keys: [id]}, and no other mode takes them.",
          write.spanOf("mode"));
    }
    if (options.has("replaceWhere") && !mode.equals("overwrite")) {
      throw Failure.contract("replaceWhere needs mode: overwrite.", write.spanOf("mode"));
    }
    if (write.has("partition_by") && options.has("partitionBy")) {
      throw Failure.contract("The partitions are named twice.", options.spanOf("partitionBy"));
    }
    return place()
        .put(
            "strategy",
            words.word(
                keyed ? "merge" : accumulates(write) ? "append" : "overwrite",
                write.spanOf("mode")))
        .copy("primary_key", options, "keys")
        .copy("partition_by", write, "partition_by")
        .copy("partition_by", options, "partitionBy");
  }

  @Nullable SqlText replaceWhere() {
    return write.block("options").scalar("replaceWhere").map(SqlText::of).orElse(null);
  }

  @Nullable Span fixedColumns() {
    return Stream.of(write.scalar("merge_schema"), write.block("options").scalar("mergeSchema"))
        .flatMap(Optional::stream)
        .filter(flag -> !Scalars.flag(flag.text()).orElse(true))
        .map(Scalar::span)
        .findFirst()
        .orElse(null);
  }

  List<Lineage.Mark> metadata() {
    return write.flag("add_metadata")
        ? List.of(
            new Lineage.Mark("_extracted_at", Lineage.Content.TIME, ""),
            new Lineage.Mark("_source_file", Lineage.Content.FILE, ""))
        : List.of();
  }
}
