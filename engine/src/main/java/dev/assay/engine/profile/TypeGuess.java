package dev.assay.engine.profile;

import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.types.Reading;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The type that a text column's values have. */
public sealed interface TypeGuess {
  /** The reading converts the wanted share of the values, and refuses {@code misfits} of them. */
  record Fits(Reading reading, long misfits) implements TypeGuess {}

  /** The values read equally well in ways that give them different meanings. */
  record Ambiguous(List<Reading> ways) implements TypeGuess {}

  /** The reading converts most values, but too few. {@code misfit} is one that it refuses. */
  record Nearly(Reading reading, int percent, String misfit) implements TypeGuess {}

  /** No other type comes close; with {@code padded}, because numbers have leading zeros. */
  record Text(boolean padded) implements TypeGuess {}

  /** The narrowest type that converts {@code percent} of the filled values in these rows. */
  static TypeGuess of(Evaluator evaluator, Rows rows, Slot column, int percent) {
    return of(evaluator, rows, column, percent, false);
  }

  /**
   * The same for all columns of a file. Where one surely has a decimal comma, so have those that
   * could be read either way: 1.250 is then more than a thousand.
   */
  static Map<Slot, TypeGuess> of(Evaluator evaluator, Rows rows, List<Slot> columns, int percent) {
    Map<Slot, TypeGuess> guesses = new HashMap<>();
    for (Slot column : columns) {
      evaluator.session().job().begin("Looking at " + column.name());
      guesses.put(column, of(evaluator, rows, column, percent));
    }
    if (guesses.values().stream()
        .anyMatch(
            guess -> guess instanceof Fits fits && ",".equals(fits.reading().decimalSeparator()))) {
      guesses.replaceAll(
          (column, guess) ->
              guess instanceof Text ? guess : of(evaluator, rows, column, percent, true));
    }
    return guesses;
  }

  private static TypeGuess of(
      Evaluator evaluator, Rows rows, Slot column, int percent, boolean decimalComma) {
    Values filled = new Values(evaluator, rows, column.term()).where("trim(%1$s) <> ''");
    Values sample = filled.sample();
    TypeGuess fallback = new Text(false);
    for (List<Reading> ways : Candidates.of(column.name(), sample.texts(), decimalComma)) {
      if (ColumnProfile.isNumeric(ways.getFirst().type().kind())
          && filled.where("regexp_full_match(%1$s, ' *(0\\d+|\\+\\d{7,}) *')").count() > 0) {
        return new Text(true);
      }
      List<Long> sampled = sample.readable(ways);
      List<Reading> likely =
          IntStream.range(0, ways.size())
              .filter(i -> sampled.get(i) * 2 > sample.count())
              .mapToObj(ways::get)
              .toList();
      TypeGuess guess = likely.isEmpty() ? fallback : best(filled, likely, percent);
      if (guess instanceof Fits || guess instanceof Ambiguous) {
        return guess;
      }
      if (guess instanceof Nearly next
          && !(fallback instanceof Nearly earlier && earlier.percent() >= next.percent())) {
        fallback = next;
      }
    }
    return fallback;
  }

  private static TypeGuess best(Values filled, List<Reading> ways, int percent) {
    List<Long> counts = filled.readable(ways);
    long most = Collections.max(counts);
    List<Reading> best =
        IntStream.range(0, ways.size())
            .filter(i -> counts.get(i) == most)
            .mapToObj(ways::get)
            .toList();
    Reading first = best.getFirst();
    if (most * 100 < filled.count() * percent) {
      return new Nearly(
          first, (int) (most * 100 / filled.count()), filled.misfit(first).orElse(""));
    }
    boolean differ =
        best.stream()
            .anyMatch(
                other ->
                    !other.type().equals(first.type())
                        || (!first.formats().isEmpty() && !other.equals(first)));
    return differ ? new Ambiguous(best) : new Fits(first, filled.count() - most);
  }
}
