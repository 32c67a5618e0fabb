package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.PATH;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.plan.Target;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Scalar;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads where and how a stage writes. */
final class TargetReader {
  private static final String PLAIN =
      "Assay appends, overwrites and merges whole Parquet or CSV targets.";
  private static final Key FORMAT =
      Key.optional(
          "format",
          Shape.choice("parquet", "csv")
              .refusing("delta", "iceberg", "ducklake", "duckdb", "json", "native"),
          "Must agree with the path, which decides.");

  static final Shape.Block MATERIALIZATION =
      Shape.block(
              Key.optional(
                      "target_path",
                      PATH,
                      "A .parquet or .csv file, or else a folder of Parquet parts.")
                  .alias("path", "location"),
              Key.optional(
                      "strategy",
                      Shape.choice("append", "overwrite", "merge").refusing("scd2"),
                      "Adds the rows, replaces all, or replaces those of the same key.")
                  .orElse("append"),
              Key.optional(
                  "primary_key", Shape.COLUMNS, "The key to merge on, if not the contract's."),
              Key.flag(
                  "merge_dedup_guard",
                  false,
                  "Keeps the last row of a key that comes twice in a merge, which otherwise stops the run."),
              FORMAT,
              Key.refused("reprocess_policy", PLAIN).orElse("overwrite_partition"),
              Key.refused("soft_delete_value", PLAIN).orElse("true"))
          .and(
              Key.each(
                  Key::refused,
                  PLAIN,
                  "partition_by",
                  "reprocess_date_column",
                  "scd2",
                  "fact",
                  "unknown_member",
                  "soft_delete_column",
                  "soft_delete_time_column",
                  "soft_delete_reason_column"))
          .and(
              Key.each(
                  Key::note,
                  "Tunes table formats; it changes no row.",
                  "cluster_by",
                  "table_properties",
                  "compaction"));

  static final Shape.Block QUARANTINE =
      Shape.block(
              Key.optional(
                      "target",
                      PATH,
                      "A .parquet file or a folder; by default _quarantine/ beside the target.")
                  .alias("location"),
              Key.flag(
                  "enabled",
                  true,
                  "false makes any failing row stop the run. The row is kept all the same."),
              Key.flag(
                  "fail_on_quarantine",
                  false,
                  "Whether any quarantined row stops the run before the target is written."),
              Key.flag(
                  "include_error_reason", true, "Whether rows carry the rules that they failed."),
              Key.optional(
                  "format",
                  Shape.choice("parquet").refusing("csv", "json", "delta", "iceberg", "ducklake"),
                  "Must be parquet."),
              Key.optional(
                  "write_mode",
                  Shape.choice("append").refusing("overwrite"),
                  "Must be append: earlier entries stay."),
              Key.refused("table", "Name a file in target."),
              Key.refused("notifications", "Assay sends no notifications."))
          .and(
              Key.each(
                  Key::note,
                  "About notifications.",
                  "notifications_enabled",
                  "strict_notifications"));

  static final Shape.Block ENVIRONMENT =
      Shape.block(Key.required("path", PATH, "The target in this environment."), FORMAT);

  static final Shape.Block SERVER =
      Shape.block(
          Key.optional("path", PATH, "The target."),
          FORMAT,
          Key.flag("cast_to_string", false, "Stores every column as text."),
          Key.optional(
              "schema_policy", PolicyReader.SCHEMA_POLICY, "The same as schema_policy at the top."),
          Key.note("type", "A free word for the kind of storage."),
          Key.note("mode", "validate or ingest. The stage's own model and rules apply in both."),
          Key.refused("post_ingestion", "Assay leaves source files where they are."));

  private TargetReader() {}

  static boolean usesServer(Settings stage) {
    return !stage.block("materialization").has("target_path");
  }

  /** Empty where the stage names no target, and {@code chosen} is null. */
  static Optional<Target> target(Settings stage, @Nullable Path chosen, Context context) {
    Settings written = stage.block("materialization");
    Settings place = usesServer(stage) ? server(stage, context.environment()) : written;
    Optional<Scalar> named = place.scalar("path");
    if (chosen == null && named.isEmpty()) {
      return Optional.empty();
    }
    Path path =
        chosen == null ? context.path(named.orElseThrow()) : chosen.toAbsolutePath().normalize();
    Span span = named.map(Scalar::span).orElse(written.span());
    Settings formatted = written.has("format") ? written : place;
    if (chosen == null
        && formatted.has("format")
        && formatted.isValid()
        && formatted.word("format").equals("csv") != Target.isCsv(path)) {
      throw Failure.contract(
          "The path decides the format: only a target that ends in .csv is CSV.",
          formatted.spanOf("format"));
    }
    if (String.valueOf(path.getFileName())
        .matches("(?i).*\\.(jsonl?|xlsx?|tsv|txt|gz|duckdb|ya?ml)")) {
      throw Failure.contract("A target is a .parquet file, a .csv file or a folder.", span);
    }
    Target.Strategy strategy =
        Stream.of(Target.Strategy.values())
            .filter(each -> each.name().equalsIgnoreCase(written.text("strategy")))
            .findFirst()
            .orElse(Target.Strategy.APPEND);
    List<Scalar> key = (written.has("primary_key") ? written : stage).list("primary_key");
    if (strategy == Target.Strategy.MERGE && key.isEmpty()) {
      throw Failure.contract("A merge needs a primary_key.", written.spanOf("strategy"));
    }
    return Optional.of(
        new Target(
            path,
            strategy,
            key,
            written.flag("merge_dedup_guard"),
            quarantine(stage, context),
            span));
  }

  private static Settings server(Settings stage, @Nullable String environment) {
    return stage.entries("environments").stream()
        .filter(entry -> entry.name().equals(environment))
        .map(entry -> new Settings(entry.value(), ENVIRONMENT))
        .findFirst()
        .orElse(stage.block("server"));
  }

  private static @Nullable Path quarantine(Settings stage, Context context) {
    Settings quarantine = stage.block("quarantine");
    Path path = quarantine.scalar("target").map(context::path).orElse(null);
    if (path != null && Target.isCsv(path)) {
      throw Failure.contract(
          "The quarantine is Parquet, which can hold its lists of reasons. Export it for CSV.",
          quarantine.spanOf("target"));
    }
    return path;
  }
}
