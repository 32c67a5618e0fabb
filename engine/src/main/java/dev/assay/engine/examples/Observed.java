package dev.assay.engine.examples;

import dev.assay.engine.tally.Counts;
import dev.assay.engine.tally.Outcome;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/**
 * What became of a test's rows.
 *
 * @param good the rows that pass, before masks, by column in any letter case; nulls are left out
 * @param stored the same rows as the target would hold them
 */
record Observed(Outcome outcome, List<Map<String, String>> good, List<Map<String, String>> stored) {
  /** The rules that quarantined a row. */
  List<String> quarantinedBy() {
    return outcome.rules().stream()
        .filter(rule -> rule.label().stops() && rule.failed() > 0)
        .map(rule -> rule.label().name())
        .toList();
  }

  /** By the keys of {@code expect}. */
  SequencedMap<String, Long> counts() {
    Counts counts = outcome.counts();
    SequencedMap<String, Long> named = new LinkedHashMap<>();
    named.put("good", counts.good());
    named.put("quarantined", counts.quarantined());
    named.put("deduplicated", counts.deduplicated());
    named.put("filtered", counts.filtered());
    return named;
  }
}
