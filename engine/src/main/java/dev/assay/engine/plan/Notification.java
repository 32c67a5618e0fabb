package dev.assay.engine.plan;

import dev.assay.engine.core.Span;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Whom to tell of which events.
 *
 * @param channel null where each address tells by its form
 * @param addresses as written: a variable in one is looked up only by a real run
 * @param strict whether the run fails where a message cannot be delivered
 */
public record Notification(
    @Nullable Channel channel,
    List<String> addresses,
    Set<Event> events,
    @Nullable String subject,
    @Nullable String message,
    Map<String, String> context,
    boolean strict,
    Span span) {
  /** What a template may name besides its own context. None of it comes from a row. */
  public static final List<String> FACTS =
      List.of(
          "event",
          "message",
          "contract",
          "stage",
          "table",
          "domain",
          "system",
          "run_id",
          "status",
          "timestamp",
          "count",
          "source",
          "good",
          "quarantined",
          "malformed",
          "rule");

  /** A name in a template. */
  public static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{\\s*([^{}]*?)\\s*}}");

  /** How a message travels. */
  public enum Channel {
    WEBHOOK,
    SLACK,
    TEAMS,
    EMAIL
  }

  /** What happened in a stage. */
  public enum Event {
    QUARANTINE,
    DATASET_RULE_FAILURE,
    SLO_BREACH,
    SCHEMA_CHANGE,
    RUN_FAILURE,
    RUN_SUCCESS;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
