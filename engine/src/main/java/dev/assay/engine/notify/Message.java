package dev.assay.engine.notify;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.assay.engine.ledger.Entry;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.Notification;
import dev.assay.engine.plan.Notification.Event;
import dev.assay.engine.plan.Rule;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.tally.MeasureResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** An event, with the facts that a template may name. */
record Message(Event event, Map<String, Object> facts) {
  /** The events of one stage of a run. An error's own text is left out, as it may quote a row. */
  static List<Message> of(Stage stage, Entry entry, List<MeasureResult> measures) {
    List<Message> messages = new ArrayList<>();
    if (entry.count("quarantined") > 0 && entry.commit() != null) {
      String rules = stoppingRules(stage, entry);
      String text = share("quarantined", entry) + ", by " + rules + ".";
      messages.add(of(Event.QUARANTINE, text, rules, stage, entry));
    }
    String rules = failed(measures, label -> !isServiceLevel(label, stage));
    if (!rules.isEmpty()) {
      String text = "Dataset rules failed: " + rules + ".";
      messages.add(of(Event.DATASET_RULE_FAILURE, text, rules, stage, entry));
    }
    String levels = failed(measures, label -> isServiceLevel(label, stage));
    if (!levels.isEmpty()) {
      String text = "Service levels were missed: " + levels + ".";
      messages.add(of(Event.SLO_BREACH, text, levels, stage, entry));
    }
    if (!entry.schemaChanges().isEmpty()) {
      String text =
          "The target's columns changed: " + String.join(", ", entry.schemaChanges()) + ".";
      messages.add(of(Event.SCHEMA_CHANGE, text, "", stage, entry));
    }
    messages.add(
        entry.status().equals("ok")
            ? of(Event.RUN_SUCCESS, share("good", entry) + ".", "", stage, entry)
            : of(
                Event.RUN_FAILURE,
                "The run failed. See assay history for the cause.",
                "",
                stage,
                entry));
    return messages;
  }

  private static String share(String fate, Entry entry) {
    return String.format(
        Locale.ROOT, "%,d of %,d rows were %s", entry.count(fate), entry.count("source"), fate);
  }

  private static String failed(List<MeasureResult> measures, Predicate<Label> wanted) {
    return measures.stream()
        .filter(measure -> !measure.passed())
        .map(measure -> measure.rule().label())
        .filter(wanted)
        .map(Label::name)
        .collect(joining(", "));
  }

  private static boolean isServiceLevel(Label label, Stage stage) {
    return stage.settings().has("service_levels")
        && stage.settings().spanOf("service_levels").contains(label.span().start());
  }

  private static String stoppingRules(Stage stage, Entry entry) {
    Set<String> lenient =
        stage.rules().stream()
            .map(Rule::label)
            .filter(label -> !label.stops())
            .map(Label::name)
            .collect(toSet());
    return entry.failures().entrySet().stream()
        .filter(rule -> rule.getValue() > 0 && !lenient.contains(rule.getKey()))
        .map(Map.Entry::getKey)
        .collect(joining(", "));
  }

  private static Message of(Event event, String text, String rules, Stage stage, Entry entry) {
    Settings info = stage.settings().block("info");
    Settings metadata = stage.settings().block("metadata");
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("event", event.word());
    facts.put("message", "Stage " + stage.name() + ": " + text);
    facts.put(
        "contract", requireNonNullElse(info.optional("title"), lastName(entry.contractFile())));
    facts.put("stage", stage.name());
    facts.put("table", lastName(entry.target()));
    Stream.of("domain", "system")
        .forEach(
            key ->
                facts.put(
                    key,
                    requireNonNullElse((metadata.has(key) ? metadata : info).optional(key), "")));
    facts.put("run_id", entry.runId());
    facts.put("status", entry.status());
    facts.put("timestamp", entry.finished());
    facts.put("count", entry.count("quarantined"));
    Stream.of("source", "good", "quarantined", "malformed")
        .forEach(key -> facts.put(key, entry.count(key)));
    facts.put("rule", rules);
    return new Message(event, facts);
  }

  private static String lastName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  String fill(String template, Map<String, String> context) {
    return Notification.PLACEHOLDER
        .matcher(template)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    context.getOrDefault(
                        found.group(1), String.valueOf(facts.get(found.group(1))))));
  }
}
