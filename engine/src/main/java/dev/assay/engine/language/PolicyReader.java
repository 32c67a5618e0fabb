package dev.assay.engine.language;

import dev.assay.engine.core.Span;
import dev.assay.engine.plan.Policy;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;

/** Reads the keys that say what stops a stage and what it lets through. */
final class PolicyReader {
  static final Shape.Block SCHEMA_POLICY =
      Shape.block(
          Key.optional(
                  "unknown_fields",
                  Shape.choice("allow", "drop", "quarantine"),
                  "Keeps undeclared columns, drops them, or quarantines each row that has a value in one.")
              .orElse("allow"),
          Key.optional(
                  "evolution",
                  Shape.choice("allow", "strict", "append", "merge", "overwrite", "compatible"),
                  "strict stops a run whose columns are not the model's. All others let columns come and go.")
              .orElse("allow"));

  private PolicyReader() {}

  static Policy policy(Settings stage) {
    Settings schema =
        (stage.has("schema_policy") ? stage : stage.block("server")).block("schema_policy");
    Settings quarantine = stage.block("quarantine");
    Span stopOnQuarantine =
        quarantine.flag("fail_on_quarantine")
            ? quarantine.spanOf("fail_on_quarantine")
            : quarantine.flag("enabled") ? null : quarantine.spanOf("enabled");
    return new Policy(
        schema.choice("unknown_fields", Policy.UnknownFields.values()),
        schema.word("evolution").equals("strict"),
        schema.span(),
        stage.block("server").flag("cast_to_string"),
        stage.block("source").word("empty_behavior").equals("skip"),
        stage.block("quality").flag("fail_pipeline_on_dataset_error"),
        stopOnQuarantine);
  }
}
