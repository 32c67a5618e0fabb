package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.PATH;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.plan.Target;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.storage.Mirror;
import dev.assay.engine.yaml.Scalar;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads where and how a stage writes. */
final class TargetReader {

  private static final Key FORMAT =
      Key.optional(
          "format",
          Shape.choice("parquet", "csv", "delta")
              .refusing("iceberg", "ducklake", "duckdb", "json", "native"),
          "delta makes the folder a Delta table. Otherwise the path decides, and this must agree.");

  static final Shape.Block MATERIALIZATION =
      Shape.block(
              Key.optional(
                      "target_path",
                      PATH,
                      "A .parquet or .csv file, or else a folder; local, or at an s3:// address.")
                  .alias("path", "location"),
              Key.optional(
                      "strategy",
                      Shape.choice("append", "overwrite", "merge", "scd2"),
                      "Adds the rows, replaces all, replaces those of the same key, or keeps each version of a key.")
                  .orElse("append"),
              Key.optional(
                  "primary_key", Shape.COLUMNS, "The key to merge on, if not the contract's."),
              Key.flag(
                  "merge_dedup_guard",
                  false,
                  "Keeps the last row of a key that comes twice in a merge, which otherwise stops the run."),
              FORMAT,
              Key.optional(
                  "partition_by",
                  Shape.COLUMNS,
                  "The columns that make column=value folders. ingestion_date is the day of the run."),
              Key.optional("scd2", HistoryReader.SCD2, "How the strategy scd2 keeps versions."),
              Key.optional(
                  "reprocess_date_column",
                  COLUMN,
                  "The column by which --from and --to, or a full load's dates, replace some days."),
              Key.optional(
                  "reprocess_policy",
                  Shape.choice("window", "overwrite_partition", "overwrite_partition_safe")
                      .refusing("append"),
                  "All mean the same: the rows of those days are replaced."),
              Key.optional(
                  "soft_delete_column",
                  TEXT,
                  "Marks a row that a change event deletes, and keeps it."),
              Key.optional("soft_delete_value", TEXT, "The mark.").orElse("true"),
              Key.optional("soft_delete_time_column", TEXT, "The column for when it was deleted."),
              Key.optional("soft_delete_reason_column", TEXT, "The column for why."),
              Key.refused("fact", "Choose a strategy, and write rules for the dates."),
              Key.refused(
                  "scd1", "A merge keeps the latest row. Derive a surrogate key in a step."),
              Key.refused("unknown_member", "Add that row to the source."))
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
          Key.flag("include_error_reason", true, "Whether rows carry the rules that they failed."),
          Key.optional(
              "format",
              Shape.choice("parquet").refusing("csv", "json", "delta", "iceberg", "ducklake"),
              "Must be parquet."),
          Key.optional(
              "write_mode",
              Shape.choice("append").refusing("overwrite"),
              "Must be append: earlier entries stay."),
          Key.optional(
              "malformed_target",
              PATH,
              "A .parquet file or a folder for malformed records; by default _malformed/ beside the target."),
          Key.optional("malformed_column", TEXT, "The column for a malformed record's text.")
              .orElse("text"),
          Key.refused("table", "Name a file in target."),
          Key.optional(
              "notifications",
              new Shape.Many(NotificationReader.ENTRY),
              "Whom a run tells of its events."),
          Key.flag("notifications_enabled", true, "false sends none of them."),
          Key.flag(
              "strict_notifications",
              true,
              "Whether a run fails where one cannot be delivered. Its rows stay stored."));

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
          LoadingReader.POST_INGESTION);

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
    Span span = named.map(Scalar::span).orElse(written.span());
    Location location =
        chosen == null
            ? Location.of(named.orElseThrow(), context)
            : Location.chosen(addressOf(chosen), span, context);
    Path path = location.file(span);
    if (location.volume().isRemote(path) && path.equals(location.folder())) {
      throw Failure.contract("Name a folder or a file within the bucket.", span);
    }
    Settings formatted = written.has("format") ? written : place;
    String format = formatted.has("format") && formatted.isValid() ? formatted.word("format") : "";
    if (chosen == null && !format.isEmpty()) {
      checkFormat(format, path, formatted.spanOf("format"));
    }
    if (String.valueOf(path.getFileName())
        .matches("(?i).*\\.(jsonl?|xlsx?|tsv|txt|gz|duckdb|ya?ml)")) {
      throw Failure.contract("A target is a .parquet file, a .csv file or a folder.", span);
    }
    Target.Strategy strategy = written.choice("strategy", Target.Strategy.values());
    List<Scalar> key = (written.has("primary_key") ? written : stage).list("primary_key");
    boolean versions = strategy == Target.Strategy.SCD2;
    Target target =
        new Target(
            path,
            location.volume(),
            format.equals("delta") && Target.isFolder(path),
            strategy,
            key,
            written.flag("merge_dedup_guard")
                || (versions && written.block("scd2").flag("merge_dedup_guard")),
            aside(stage, "target", location, context),
            rejects(stage, location, context),
            written.list("partition_by"),
            written.scalar("reprocess_date_column").orElse(null),
            versions ? HistoryReader.versioning(written.block("scd2")) : null,
            HistoryReader.capture(stage, strategy),
            List.of(),
            List.of(),
            span);
    check(target, written);
    return Optional.of(target);
  }

  /** As a path, an address has lost one of its slashes. */
  private static String addressOf(Path path) {
    return path.toString().replaceFirst("^s3:/", Mirror.SCHEME);
  }

  private static void checkFormat(String format, Path path, Span span) {
    if (format.equals("delta") && !Target.isFolder(path)) {
      throw Failure.contract("A Delta table is a folder: take the extension off its path.", span);
    }
    if (!format.equals("delta") && format.equals("csv") != Target.isCsv(path)) {
      throw Failure.contract(
          "The path decides the format: only a target that ends in .csv is CSV.", span);
    }
  }

  private static void check(Target target, Settings written) {
    if (target.isKeyed() && target.key().isEmpty()) {
      throw Failure.contract(
          "The strategy " + written.word("strategy") + " needs a primary_key.",
          written.spanOf("strategy"));
    }
    if (!target.partitionBy().isEmpty() && !Target.isFolder(target.path())) {
      throw Failure.contract(
          "partition_by makes folders, so the target must be one: take the extension off its path.",
          written.spanOf("partition_by"));
    }
    if (target.dateColumn() != null && (target.versioning() != null || target.capture() != null)) {
      throw Failure.contract(
          "Days cannot be replaced in a history, or among change events.",
          written.spanOf("reprocess_date_column"));
    }
  }

  private static Settings server(Settings stage, @Nullable String environment) {
    return stage.entries("environments").stream()
        .filter(entry -> entry.name().equals(environment))
        .map(entry -> new Settings(entry.value(), ENVIRONMENT))
        .findFirst()
        .orElse(stage.block("server"));
  }

  private static Target.Rejects rejects(Settings stage, Location target, Context context) {
    Settings quarantine = stage.block("quarantine");
    String column = quarantine.text("malformed_column");
    if (column.matches("(?i)\\s*|file|line|reason")) {
      throw Failure.contract(
          "Name a column other than file, line and reason, which malformed records have already.",
          quarantine.spanOf("malformed_column"));
    }
    return new Target.Rejects(aside(stage, "malformed_target", target, context), column);
  }

  private static @Nullable Path aside(
      Settings stage, String key, Location target, Context context) {
    Scalar named = stage.block("quarantine").scalar(key).orElse(null);
    if (named == null) {
      return null;
    }
    Location own = Location.of(named, context);
    Path path = own.file(named.span());
    if (own.volume().isRemote(path) && !target.volume().isRemote(path)) {
      throw Failure.contract(
          "This is committed with the target, so it must be local or in the target's own bucket.",
          named.span());
    }
    if (Target.isCsv(path)) {
      throw Failure.contract(
          "The quarantine is Parquet, which can hold its lists of reasons. Export it for CSV.",
          named.span());
    }
    return path;
  }
}
