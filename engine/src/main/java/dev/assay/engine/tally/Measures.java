package dev.assay.engine.tally;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Numerals;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.flow.Measure;
import dev.assay.engine.plan.DatasetRule;
import dev.assay.engine.rel.Query;
import dev.assay.engine.shape.Scalars;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Measures first and judges after, so that a new bound needs no query. */
record Measures(Flow flow, Evaluator evaluator, Counts counts, Instant now) {
  MeasureResult judge(Measure measure) {
    DatasetRule rule = measure.rule();
    if (!measure.evaluable()) {
      return new MeasureResult(rule, false, null, false, "it cannot be evaluated");
    }
    Optional<Diagnostic> unreadable =
        measure.readable().stream()
            .flatMap(guard -> Tally.offence(guard, flow, evaluator).stream())
            .findFirst();
    String value = unreadable.isPresent() ? null : value(measure).orElse(null);
    if (value == null) {
      return new MeasureResult(
          rule, true, null, false, unreadable.map(Diagnostic::message).orElse("it has no value"));
    }
    if (value.equals("true") || value.equals("false")) {
      return new MeasureResult(rule, true, value, value.equals("true"), "it is " + value);
    }
    return Scalars.number(value)
        .map(
            number ->
                new MeasureResult(
                    rule,
                    true,
                    number.toPlainString(),
                    rule.bounds().admit(number),
                    verdict(rule, number)))
        .orElse(new MeasureResult(rule, true, null, false, "its value is no number"));
  }

  private static String verdict(DatasetRule rule, BigDecimal value) {
    if (rule.subject() != DatasetRule.Subject.REPEATS) {
      return "it is " + value.toPlainString() + ", and must be " + rule.bounds();
    }
    return value.signum() == 0
        ? "no repeats"
        : Numerals.count(value.longValue(), "repeat") + " among the good rows";
  }

  private Optional<String> value(Measure measure) {
    return switch (measure.rule().subject()) {
      case GOOD_ROWS, REPEATS, TYPED_ROWS ->
          Optional.ofNullable(measure.query()).flatMap(this::only);
      case SOURCE_COUNT -> Optional.of(String.valueOf(counts.source()));
      case TOTAL_COUNT -> Optional.of(String.valueOf(counts.total()));
      case QUARANTINED_COUNT -> Optional.of(String.valueOf(counts.quarantined()));
      case MALFORMED_COUNT -> Optional.of(String.valueOf(counts.malformed()));
      case PASS_RATE ->
          Optional.of(
              counts.quarantined() == 0
                  ? "1"
                  : BigDecimal.valueOf(counts.good())
                      .divide(
                          BigDecimal.valueOf(counts.good() + counts.quarantined()),
                          9,
                          RoundingMode.DOWN)
                      .stripTrailingZeros()
                      .toPlainString());
      case HOURS_SINCE_SOURCE_CHANGED -> {
        // A source that an earlier stage is about to write is new.
        long changed =
            flow.reads().stream()
                .flatMapToLong(read -> read.batch().changed())
                .max()
                .orElse(now.toEpochMilli());
        yield Optional.of(
            String.format(
                Locale.ROOT, "%.4f", Math.max(0, now.toEpochMilli() - changed) / 3_600_000.0));
      }
    };
  }

  private Optional<String> only(Query query) {
    List<String> values = evaluator.answer(query);
    if (values.size() > 1) {
      throw Failure.contract(
          "A dataset rule must give one value, and this gives several rows. Use an aggregate.",
          query.blame());
    }
    return values.stream().findFirst();
  }
}
