package dev.assay.engine.flow;

import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A point at which rows go to quarantine, with the checks that were judged there. */
public record Split(Table quarantined, List<Check> checks) {
  /**
   * The checks by name. A column may be converted twice, before and after a step, under one rule.
   */
  public Map<String, List<Check>> rules() {
    return checks.stream()
        .collect(
            Collectors.groupingBy(
                check -> check.label().name(), LinkedHashMap::new, Collectors.toList()));
  }

  /** Without the rules that no row fails, which would cost every quarantined row some work. */
  public Split withFailedRules(Predicate<Rows> hasRows) {
    return new Split(
        quarantined,
        rules().values().stream()
            .filter(rule -> hasRows.test(failures(rule)))
            .flatMap(List::stream)
            .toList());
  }

  /** The rows that fail any of some checks of one split. */
  public static Rows failures(List<Check> checks) {
    return Rows.any(
        checks.getFirst().judged().space(), checks.stream().map(Check::failures).toList());
  }
}
