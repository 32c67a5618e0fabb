package dev.assay.engine.bind;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.flow.Check;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.ledger.Volumes;
import dev.assay.engine.plan.Bounds;
import dev.assay.engine.plan.DatasetRule;
import dev.assay.engine.plan.Lineage;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.plan.Target;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Query;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.stored.Blend;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What stops the run of a pipeline file's node. */
final class NodeGates {
  private NodeGates() {}

  /** Finds that more than a share of the rows fail a test. */
  static Guard tolerating(Check check, BigDecimal share) {
    String sql =
        """
        SELECT format('{:,} of {:,}', failing, judged)
        FROM (SELECT count(*) AS failing FROM f), (SELECT count(*) AS judged FROM r)
        WHERE failing > judged * %s"""
            .formatted(share.setScale(12, RoundingMode.HALF_UP).toPlainString());
    Rows judged = check.judged().rows();
    List<Query.Input> inputs =
        List.of(
            Query.Input.of("f", judged.and(check.failures()), List.of()),
            Query.Input.of("r", judged, List.of()));
    String advice =
        share.signum() == 0
            ? ". To set them aside and go on, write on_fail: quarantine."
            : ", which is more than its threshold.";
    return new Guard(
        new Query(sql, inputs, check.label().span()),
        "The test " + check.label().name() + " fails on %s rows" + advice,
        List.of());
  }

  /** A rule about a drop in volume, with the bound that the target's earlier runs set. */
  static DatasetRule bounded(DatasetRule rule, Stage stage, Instant now) {
    DatasetRule.Drop drop = rule.drop();
    Target target = stage.target();
    if (drop == null) {
      return rule;
    }
    List<Long> counts =
        target == null
            ? List.of()
            : Volumes.since(Ledger.of(target), now.minus(drop.lookback())).stream()
                .filter(count -> count > 0 || !stage.loading().incremental())
                .toList();
    BigDecimal least =
        BigDecimal.valueOf(counts.stream().mapToLong(count -> count).sum())
            .multiply(BigDecimal.ONE.subtract(drop.share()))
            .divide(BigDecimal.valueOf(Math.max(1, counts.size())), 0, RoundingMode.CEILING);
    return new DatasetRule(
        rule.label(), rule.subject(), rule.sql(), Bounds.NONE.and(">=", Optional.of(least)));
  }

  /** Fails where the batch has a column that the table lacks. */
  static void requireSameColumns(Blend blend, Lineage lineage, Span blame) {
    List<String> added =
        blend.batch().names().stream()
            .filter(name -> !lineage.covers(name))
            .filter(name -> blend.old().filter(old -> old.find(name).isEmpty()).isPresent())
            .toList();
    if (!added.isEmpty()) {
      throw Failure.data(
          "The table has no column " + String.join(", ", added) + ", and mergeSchema is false.",
          blame);
    }
  }
}
