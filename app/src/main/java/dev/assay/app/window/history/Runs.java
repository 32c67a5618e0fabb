package dev.assay.app.window.history;

import dev.assay.app.window.kit.Figures;
import dev.assay.app.window.kit.Tone;
import dev.assay.engine.ledger.Entry;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * A stage's past runs, and what the pane says about them.
 *
 * @param entries oldest first
 */
record Runs(List<Entry> entries) {
  private static final int CHARTED = 30;
  private static final int RULES = 3;
  private static final DateTimeFormatter BRIEF =
      DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.ENGLISH);
  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm", Locale.ENGLISH);

  /** The latest that read rows from the source: an idle run or a recheck is no load. */
  List<Entry> charted() {
    List<Entry> loads =
        entries.stream()
            .filter(entry -> entry.count("source") > 0 && !entry.mode().equals("reprocess"))
            .toList();
    return loads.subList(Math.max(0, loads.size() - CHARTED), loads.size());
  }

  /** The rules that most rows failed in the charted runs. */
  List<String> leadingRules() {
    Map<String, Long> totals = new TreeMap<>();
    charted()
        .forEach(
            entry -> entry.failures().forEach((rule, rows) -> totals.merge(rule, rows, Long::sum)));
    return totals.entrySet().stream()
        .filter(rule -> rule.getValue() > 0)
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(RULES)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The rows that a rule's failures are a share of. */
  static long judged(Entry entry) {
    return Math.max(
        1, Math.max(entry.count("total"), entry.count("good") + entry.count("quarantined")));
  }

  static long failures(Entry entry, String rule) {
    return entry.failures().getOrDefault(rule, 0L);
  }

  static String when(Entry entry) {
    return MOMENT.format(Instant.parse(entry.started()).atZone(ZoneId.systemDefault()));
  }

  static String briefly(Entry entry) {
    return BRIEF.format(Instant.parse(entry.started()).atZone(ZoneId.systemDefault()));
  }

  static String outcome(Entry entry) {
    if (!entry.status().equals("ok")) {
      return entry.status().equals("cancelled")
          ? "Cancelled"
          : "Failed: " + entry.message().lines().findFirst().orElse("");
    }
    String lead =
        switch (entry.mode()) {
          case "rebuild" -> "Rebuilt: ";
          case "window" -> "Days replaced: ";
          case "reprocess" -> "Checked again: ";
          default -> "";
        };
    return entry.count("source") == 0
        ? lead + (lead.isEmpty() ? "Nothing new" : "no rows")
        : lead
            + Figures.count(entry.count("good"))
            + " good, "
            + Figures.count(entry.count("quarantined"))
            + " quarantined";
  }

  static Tone tone(Entry entry) {
    return switch (entry.status()) {
      case "ok" -> entry.count("source") == 0 ? Tone.NEUTRAL : Tone.SUCCESS;
      case "cancelled" -> Tone.WARNING;
      default -> Tone.DANGER;
    };
  }
}
