package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.TEXT;
import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.plan.Lineage;
import dev.assay.engine.plan.Lineage.Content;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code lineage}. */
final class LineageReader {
  /** A lineage column, the key that turns it on and the key that names it. */
  private record Option(
      String column, String capture, String naming, boolean usual, Content content, String what) {}

  private static final List<Option> OPTIONS =
      List.of(
          new Option(
              "source",
              "capture_source_path",
              "source_column_name",
              true,
              Content.FILE,
              "the row's file"),
          new Option(
              "processed_at",
              "capture_timestamp",
              "timestamp_column_name",
              true,
              Content.TIME,
              "the run's time"),
          new Option(
              "run_id", "capture_run_id", "run_id_column_name", true, Content.RUN, "the run's id"),
          new Option(
              "domain",
              "capture_domain",
              "domain_column_name",
              true,
              Content.TEXT,
              "the domain, where known"),
          new Option(
              "system",
              "capture_system",
              "system_column_name",
              true,
              Content.TEXT,
              "the system, where known"),
          new Option(
              "contract_name",
              "capture_contract_name",
              "contract_name_column_name",
              false,
              Content.TEXT,
              "the contract's title"),
          new Option(
              "created_at",
              "capture_created_at",
              "created_at_column_name",
              false,
              Content.TIME,
              "the time of writing"),
          new Option(
              "created_by",
              "capture_created_by",
              "created_by_column_name",
              false,
              Content.TEXT,
              "the user"));

  static final Shape.Block LINEAGE =
      Shape.block(
              Key.flag(
                  "enabled", false, "Adds the columns. Those of an earlier stage are replaced."),
              Key.optional(
                  "preserve_upstream",
                  Shape.TEXTS,
                  "Columns of the source to keep under a prefix."),
              Key.optional("upstream_prefix", TEXT, "That prefix.").orElse("_upstream"),
              Key.optional("created_by_override", TEXT, "Stands in for the user's name."),
              Key.optional(
                  "run_id_source",
                  Shape.choice("run_id").refusing("pipeline_run_id"),
                  "Must be run_id."))
          .and(
              OPTIONS.stream()
                  .flatMap(
                      option ->
                          Stream.of(
                              Key.flag(
                                  option.capture,
                                  option.usual,
                                  "Whether to record " + option.what + "."),
                              Key.optional(option.naming, TEXT, "The column for it.")
                                  .orElse(Lineage.PREFIX + option.column)))
                  .toList());

  private LineageReader() {}

  static Lineage lineage(Settings stage, Context context) {
    Settings lineage = stage.block("lineage");
    if (!lineage.flag("enabled")) {
      return Lineage.NONE;
    }
    List<Lineage.Mark> marks = new ArrayList<>();
    for (Option option : OPTIONS) {
      String text =
          option.content == Content.TEXT ? text(option.column, stage, context.fileName()) : "";
      if (text != null && lineage.flag(option.capture)) {
        marks.add(new Lineage.Mark(lineage.text(option.naming), option.content, text));
      }
    }
    String prefix = lineage.text("upstream_prefix");
    Map<String, String> preserved = new LinkedHashMap<>();
    for (String column : lineage.texts("preserve_upstream")) {
      preserved.put(
          column, prefix + (prefix.endsWith("_") || column.startsWith("_") ? "" : "_") + column);
    }
    return new Lineage(List.copyOf(marks), preserved);
  }

  private static @Nullable String text(String column, Settings stage, String fileName) {
    return switch (column) {
      case "contract_name" -> requireNonNullElse(stage.block("info").optional("title"), fileName);
      case "created_by" ->
          requireNonNullElse(
              stage.block("lineage").optional("created_by_override"),
              System.getProperty("user.name"));
      default ->
          stage.block(stage.block("metadata").has(column) ? "metadata" : "info").optional(column);
    };
  }
}
