package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.TEXT;
import static java.util.stream.Collectors.toSet;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Nearest;
import dev.assay.engine.plan.Notification;
import dev.assay.engine.plan.Notification.Channel;
import dev.assay.engine.plan.Notification.Event;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Scalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads {@code quarantine.notifications}. */
final class NotificationReader {
  private static final Map<String, Event> OTHER_NAMES =
      Map.of(
          "failure",
          Event.RUN_FAILURE,
          "success",
          Event.RUN_SUCCESS,
          "dataset_rule_failed",
          Event.DATASET_RULE_FAILURE,
          "schema_drift",
          Event.SCHEMA_CHANGE);

  static final Shape.Block ENTRY =
      Shape.block(
              Key.optional(
                      "type",
                      Shape.choice("webhook", "slack", "teams", "email", "smtp", "apprise")
                          .refusing("sendgrid"),
                      "The kind of receiver. With apprise, each target tells by its form.")
                  .orElse("apprise"),
              Key.optional(
                      "target",
                      Shape.TEXTS,
                      "Webhook URLs or e-mail addresses. Keep a URL secret by writing env:NAME.")
                  .alias("targets", "url", "to"),
              Key.optional(
                  "on_events",
                  new Shape.Many(
                      new Shape.Choice(
                          Stream.concat(
                                  Stream.of(Event.values()).map(Event::word),
                                  OTHER_NAMES.keySet().stream().sorted())
                              .toList(),
                          List.of())),
                  "The events to tell of; by default quarantine and run_failure."),
              Key.optional(
                  "subject_template",
                  TEXT,
                  "The first line, in which {{ name }} stands for a fact of the run."),
              Key.optional("message_template", TEXT, "The text, likewise.").alias("body_template"),
              Key.optional(
                  "template_context", new Shape.Named(TEXT), "More names for the templates."),
              Key.refused("channel", "A webhook posts to the channel that it was made for."))
          .and(
              Key.each(
                  Key::refused,
                  "Write the template in the contract.",
                  "subject_template_file",
                  "message_template_file",
                  "body_template_file"));

  private NotificationReader() {}

  static List<Notification> notifications(Settings stage, Context context) {
    Settings quarantine = stage.block("quarantine");
    List<Notification> all =
        quarantine.blocks("notifications").stream()
            .filter(Settings::isValid)
            .flatMap(
                entry ->
                    context
                        .attempt(() -> notification(entry, quarantine.flag("strict_notifications")))
                        .stream())
            .toList();
    return quarantine.flag("notifications_enabled") ? all : List.of();
  }

  private static Notification notification(Settings entry, boolean strict) {
    if (entry.texts("target").isEmpty()) {
      throw entry.missing("target");
    }
    Channel channel =
        switch (entry.word("type")) {
          case "apprise" -> null;
          case "smtp" -> Channel.EMAIL;
          default -> Channel.valueOf(entry.word("type").toUpperCase(Locale.ROOT));
        };
    Set<Event> events =
        entry.texts("on_events").stream()
            .map(word -> word.toLowerCase(Locale.ROOT))
            .map(
                word ->
                    Optional.ofNullable(OTHER_NAMES.get(word))
                        .orElseGet(() -> Event.valueOf(word.toUpperCase(Locale.ROOT))))
            .collect(toSet());
    Map<String, String> own = new LinkedHashMap<>();
    entry.pairs("template_context").forEach((name, value) -> own.put(name.text(), value.text()));
    Stream.of("subject_template", "message_template")
        .flatMap(key -> entry.scalar(key).stream())
        .forEach(template -> check(template, own.keySet()));
    return new Notification(
        channel,
        entry.texts("target"),
        events.isEmpty() ? Set.of(Event.QUARANTINE, Event.RUN_FAILURE) : events,
        entry.optional("subject_template"),
        entry.optional("message_template"),
        own,
        strict,
        entry.span());
  }

  private static void check(Scalar template, Set<String> own) {
    if (template.text().contains("{%")) {
      throw Failure.contract(
          "A template fills in {{ names }}, and has no {% statements %}.", template.span());
    }
    List<String> known = Stream.concat(Notification.FACTS.stream(), own.stream()).toList();
    Notification.PLACEHOLDER
        .matcher(template.text())
        .results()
        .filter(name -> !known.contains(name.group(1)))
        .findFirst()
        .ifPresent(
            name -> {
              throw Failure.contract(
                  Nearest.unknown(
                      "name", name.group(1), template.spanOf(name.start(1), name.end(1)), known));
            });
  }
}
