package dev.assay.engine.notify;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.assay.engine.core.Span;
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
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An event, with the facts that a template may name. */
record Message(Event event, Map<String, Object> facts) {
  /** The events of one stage of a run. An error's own text is left out, as it may quote a row. */
  static List<Message> of(Stage stage, Entry entry, List<MeasureResult> measures) {
    List<Message> messages = new ArrayList<>();
    BiConsumer<Event, List<String>> add =
        (event, texts) -> messages.add(of(event, texts.getFirst(), texts.getLast(), stage, entry));
    if (entry.count("quarantined") > 0 && entry.commit() != null) {
      String rules = stoppingRules(stage, entry);
      add.accept(
          Event.QUARANTINE,
          List.of(
              String.format(
                  Locale.ROOT,
                  "%,d of %,d rows were quarantined, by %s.",
                  entry.count("quarantined"),
                  entry.count("source"),
                  rules),
              rules));
    }
    Span levels = stage.settings().spanOf("service_levels");
    Map<Boolean, String> failed =
        measures.stream()
            .filter(measure -> !measure.passed())
            .map(measure -> measure.rule().label())
            .collect(
                Collectors.partitioningBy(
                    label ->
                        stage.settings().has("service_levels")
                            && levels.contains(label.span().start()),
                    Collectors.mapping(Label::name, joining(", "))));
    failed.forEach(
        (promised, names) -> {
          if (!names.isEmpty()) {
            add.accept(
                promised ? Event.SLO_BREACH : Event.DATASET_RULE_FAILURE,
                List.of(
                    (promised ? "Service levels were missed: " : "Dataset rules failed: ")
                        + names
                        + ".",
                    names));
          }
        });
    if (!entry.schemaChanges().isEmpty()) {
      add.accept(
          Event.SCHEMA_CHANGE,
          List.of(
              "The target's columns changed: " + String.join(", ", entry.schemaChanges()) + ".",
              ""));
    }
    if (entry.status().equals("ok")) {
      add.accept(
          Event.RUN_SUCCESS,
          List.of(
              String.format(
                  Locale.ROOT,
                  "%,d of %,d rows were good.",
                  entry.count("good"),
                  entry.count("source")),
              ""));
    } else {
      add.accept(
          Event.RUN_FAILURE, List.of("The run failed. See assay history for the cause.", ""));
    }
    return messages;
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
