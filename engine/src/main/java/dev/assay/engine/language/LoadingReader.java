package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.DURATION;
import static dev.assay.engine.shape.Shape.Value.PATH;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.intake.Source;
import dev.assay.engine.intake.SourceFiles;
import dev.assay.engine.plan.Loading;
import dev.assay.engine.plan.Window;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Scalar;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the keys of {@code source} that say how much of it a run takes. */
final class LoadingReader {
  static final Key POST_INGESTION =
      Key.optional(
          "post_ingestion",
          Shape.block(
              Key.optional(
                      "action",
                      Shape.choice("retain", "archive", "delete"),
                      "Leaves the files, moves them or deletes them.")
                  .orElse("retain"),
              Key.optional("archive_path", PATH, "The folder that they move to."),
              Key.flag(
                  "cleanup_is_blocking",
                  false,
                  "Whether the run fails where a file cannot be moved or deleted.")),
          "What becomes of source files once their rows are stored.");

  static final List<Key> KEYS =
      Stream.of(
              List.of(
                  Key.optional(
                          "load_mode",
                          Shape.choice("full", "incremental", "cdc"),
                          "Reads everything, or only what the target has not loaded. cdc is incremental with change events.")
                      .orElse("full"),
                  Key.optional(
                      "watermark_field",
                      COLUMN,
                      "The column that grows with new rows. Without it, whole files are new or not."),
                  Key.optional(
                      "watermark_strategy",
                      Shape.choice("max_target", "pipeline_log", "append")
                          .refusing("lookback", "date_range", "manifest", "delta_version"),
                      "All mean the same: the mark is the greatest value among the good rows."),
                  Key.optional(
                      "lookback", DURATION, "How far behind the mark a late row is still loaded."),
                  Key.optional("from_date", TEXT, "The first day to read, as 2026-01-31."),
                  Key.optional("to_date", TEXT, "The last day to read."),
                  Key.optional(
                      "cdc_op_field", COLUMN, "The column that tells a delete from other changes."),
                  Key.optional(
                      "cdc_delete_values",
                      Shape.TEXTS,
                      "Its values that mean delete; by default D and delete."),
                  Key.optional(
                      "cdc_timestamp_field",
                      COLUMN,
                      "The column by which the latest change of a key wins."),
                  POST_INGESTION),
              Key.each(
                  Key::refused,
                  "Name the files with a glob in path. An incremental run opens only the new ones.",
                  "partition",
                  "partition_filters",
                  "watermark_date_parts",
                  "manifest_path"),
              Key.each(
                  Key::refused,
                  "What was loaded is kept beside the stage's own target.",
                  "target_path",
                  "pipeline_log_table",
                  "pipeline_name"))
          .flatMap(List::stream)
          .toList();

  private LoadingReader() {}

  static Loading loading(Settings stage, @Nullable Source source, Context context) {
    Settings written = stage.block("source");
    Scalar cursor = written.scalar("watermark_field").orElse(null);
    Loading.Cleanup cleanup = cleanup(stage, source, context);
    // Files that are taken away are loaded once too, or one that could not be removed would load
    // twice.
    boolean incremental = !written.word("load_mode").equals("full") || cleanup != null;
    Span dates = written.spanOf(written.has("from_date") ? "from_date" : "to_date");
    Window bounds = Window.of(written.optional("from_date"), written.optional("to_date"), dates);
    if (!bounds.isOpen()
        && cursor == null
        && (incremental || !stage.block("materialization").has("reprocess_date_column"))) {
      throw Failure.contract(
          "Name the column that from_date and to_date are about in watermark_field.", dates);
    }
    if (written.has("lookback") && !incremental) {
      throw Failure.contract(
          "A lookback needs load_mode: incremental.", written.spanOf("lookback"));
    }
    if (cleanup != null
        && cursor != null
        && (cleanup.archive() == null
            || !bounds.isOpen()
            || written.word("load_mode").equals("full"))) {
      throw Failure.contract(
          "A watermark or a date may leave rows of a file unread, so the file must stay. Remove watermark_field, or archive an incremental load without dates.",
          cleanup.span());
    }
    Duration lookback = written.duration("lookback").orElse(Duration.ZERO);
    return new Loading(
        incremental, cursor, lookback, bounds, written.has("empty_behavior"), cleanup);
  }

  private static Loading.@Nullable Cleanup cleanup(
      Settings stage, @Nullable Source source, Context context) {
    Settings written =
        stage
            .block(stage.block("source").has("post_ingestion") ? "source" : "server")
            .block("post_ingestion");
    if (!written.isValid() || written.word("action").equals("retain")) {
      return null;
    }
    if (source != null && (source.namesDelta() || source.volume().isRemote(source.folder()))) {
      throw Failure.contract(
          "post_ingestion moves or deletes local files only, not those of a bucket or a Delta table.",
          written.spanOf("action"));
    }
    Path archive =
        written.word("action").equals("archive")
            ? context.path(written.required("archive_path"))
            : null;
    if (archive != null
        && source != null
        && Stream.of("csv", "json", "jsonl", "parquet", "xlsx")
            .anyMatch(kind -> SourceFiles.wouldRead(source, archive.resolve("file." + kind)))) {
      throw Failure.contract(
          "The source would read its own archive. Choose a folder outside it, or one whose name starts with _.",
          written.spanOf("archive_path"));
    }
    return new Loading.Cleanup(archive, written.flag("cleanup_is_blocking"), written.span());
  }
}
