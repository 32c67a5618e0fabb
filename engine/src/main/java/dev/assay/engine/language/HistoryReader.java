package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.COLUMN;
import static dev.assay.engine.shape.Shape.Value.TEXT;
import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.core.Failure;
import dev.assay.engine.plan.Capture;
import dev.assay.engine.plan.Target;
import dev.assay.engine.plan.Versioning;
import dev.assay.engine.plan.Window;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Scalar;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads how a keyed target treats the changes of a row: as versions, or as events. */
final class HistoryReader {
  static final Shape.Block SCD2 =
      Shape.block(
          Key.optional(
              "track_columns",
              Shape.COLUMNS,
              "The columns whose change makes a version; by default all."),
          Key.optional(
                  "timestamp_field",
                  COLUMN,
                  "The column that says when a change happened; by default the run's time does.")
              .alias("change_date_field"),
          Key.optional("effective_from_field", TEXT, "The column for a version's start.")
              .orElse("effective_from"),
          Key.optional("effective_to_field", TEXT, "The column for its end.")
              .orElse("effective_to"),
          Key.optional("current_flag_field", TEXT, "The column that marks the open version.")
              .orElse("is_current"),
          Key.optional("version_column", TEXT, "The column that numbers a key's versions.")
              .orElse("_version"),
          Key.optional("change_reason_column", TEXT, "The column that names what changed.")
              .orElse("_change_reason"),
          Key.optional("surrogate_key", TEXT, "The column that identifies a version.")
              .orElse("_sk"),
          Key.optional(
                  "surrogate_key_strategy",
                  Shape.choice("hash", "uuid"),
                  "Whether that is worked out from the key and the time, or random.")
              .orElse("hash"),
          Key.optional("effective_from_default", TEXT, "When a key's first version starts.")
              .alias("start_date_default")
              .orElse("1900-01-01"),
          Key.optional(
                  "effective_to_default", TEXT, "When the open version ends; null leaves it empty.")
              .alias("end_date_default")
              .orElse("9999-12-31"),
          Key.optional("default_effective_from", TEXT, "Stands in for the run's time."),
          Key.flag("merge_dedup_guard", false, "Keeps only the latest row of each key in a batch."),
          Key.refused("unknown_member", "Add that row to the source."));

  private HistoryReader() {}

  static Versioning versioning(Settings scd2) {
    for (String key :
        List.of("effective_from_default", "effective_to_default", "default_effective_from")) {
      scd2.scalar(key)
          .ifPresent(
              written -> {
                var _ = Window.moment(written.text(), written.span());
              });
    }
    boolean openEnd =
        scd2.node() instanceof Mapping mapping
            && !scd2.has("effective_to_default")
            && Stream.of("effective_to_default", "end_date_default")
                .anyMatch(key -> mapping.get(key).isPresent());
    Versioning versioning =
        new Versioning(
            scd2.scalar("timestamp_field").orElse(null),
            scd2.list("track_columns"),
            scd2.text("effective_from_field"),
            scd2.text("effective_to_field"),
            scd2.text("current_flag_field"),
            scd2.text("version_column"),
            scd2.text("surrogate_key"),
            scd2.text("change_reason_column"),
            scd2.word("surrogate_key_strategy").equals("uuid"),
            scd2.text("effective_from_default"),
            openEnd ? null : scd2.text("effective_to_default"),
            scd2.optional("default_effective_from"));
    if (versioning.columns().stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().count()
        < versioning.columns().size()) {
      throw Failure.contract("Each column of scd2 needs a name of its own.", scd2.span());
    }
    return versioning;
  }

  /** Null where the source has no change events. */
  static @Nullable Capture capture(Settings stage, Target.Strategy strategy) {
    Settings source = stage.block("source");
    Settings written = stage.block("materialization");
    Scalar operation = source.scalar("cdc_op_field").orElse(null);
    Scalar order = source.scalar("cdc_timestamp_field").orElse(null);
    boolean soft = written.has("soft_delete_column");
    if (operation == null
        && (source.word("load_mode").equals("cdc") || source.has("cdc_delete_values") || soft)) {
      throw Failure.contract(
          "Name the column that marks a delete in source.cdc_op_field.",
          soft ? written.spanOf("soft_delete_column") : source.span());
    }
    if (!soft
        && (written.has("soft_delete_time_column") || written.has("soft_delete_reason_column"))) {
      throw written.missing("soft_delete_column");
    }
    if (operation == null && order == null) {
      return null;
    }
    if (strategy != Target.Strategy.MERGE) {
      throw Failure.contract(
          "Only strategy: merge applies change events. To store them as they are, set cdc_op_field and cdc_timestamp_field to null in this stage.",
          requireNonNullElse(operation, order).span());
    }
    List<String> deletes = source.texts("cdc_delete_values");
    return new Capture(
        operation,
        deletes.isEmpty() ? List.of("D", "delete") : deletes,
        order,
        soft
            ? new Capture.SoftDelete(
                written.text("soft_delete_column"),
                written.text("soft_delete_value"),
                written.optional("soft_delete_time_column"),
                written.optional("soft_delete_reason_column"))
            : null);
  }
}
