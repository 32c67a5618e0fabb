package dev.assay.app.cli;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.plan.Label;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.StageReport;
import dev.assay.engine.storage.Mirror;
import dev.assay.engine.tally.MeasureResult;
import dev.assay.engine.tally.RuleResult;
import java.math.BigDecimal;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A report as the JSON that scripts rely on. */
final class JsonReport {
  private JsonReport() {}

  static ObjectNode of(@Nullable Path contract, Report report) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("status", report.status()).put("run_id", report.runId());
    ArrayNode diagnostics = json.putArray("diagnostics");
    for (Diagnostic diagnostic : report.diagnostics()) {
      diagnostics
          .addObject()
          .put("severity", diagnostic.severity().word())
          .put("message", diagnostic.message())
          .put("file", path(diagnostic.file() == null ? contract : diagnostic.file()))
          .put("line", diagnostic.span().line())
          .put("column", diagnostic.span().column());
    }
    ArrayNode stages = json.putArray("stages");
    report.stages().forEach(stage -> fill(stages.addObject(), stage));
    return json;
  }

  private static void fill(ObjectNode json, StageReport stage) {
    stage.countsByName().forEach(json.put("stage", stage.stage()).putObject("counts")::put);
    ArrayNode rules = json.putArray("rules");
    for (RuleResult rule : stage.rules()) {
      labelled(rules, rule.label())
          .put("failed", rule.evaluable() ? Long.valueOf(rule.failed()) : null);
    }
    ArrayNode measures = json.putArray("dataset_rules");
    for (MeasureResult measure : stage.measures()) {
      ObjectNode entry = labelled(measures, measure.rule().label()).put("passed", measure.passed());
      String value = measure.value();
      if (value == null || value.matches("true|false")) {
        entry.put("value", value == null ? null : Boolean.valueOf(value));
      } else {
        entry.put("value", new BigDecimal(value));
      }
    }
    json.put("target", path(stage.target()))
        .put("quarantine", path(stage.quarantine()))
        .put("malformed", path(stage.malformed()));
  }

  private static ObjectNode labelled(ArrayNode list, Label label) {
    return list.addObject().put("name", label.name()).put("severity", label.severity().word());
  }

  private static @Nullable String path(@Nullable Path path) {
    return path == null ? null : Mirror.nameOf(path.toAbsolutePath().normalize());
  }
}
