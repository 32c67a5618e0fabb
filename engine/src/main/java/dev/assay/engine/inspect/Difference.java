package dev.assay.engine.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.flow.Check;
import dev.assay.engine.flow.Flow;
import dev.assay.engine.intake.Origin;
import dev.assay.engine.plan.Label;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * What a change to the contract does to a stage, counted in rows of its source.
 *
 * @param removed good before, and now filtered, dropped as a duplicate or merged into another row
 * @param restored the other way round
 * @param changed good both times, with another value in a column that both have
 */
public record Difference(
    Part quarantined,
    Part released,
    Part changed,
    long removed,
    long restored,
    List<String> addedColumns,
    List<String> droppedColumns) {
  static final int EXAMPLES = 3;

  /** Some rows, and the rules or columns behind them. A row may have several. */
  public record Part(long rows, List<Cause> causes) {}

  /** A rule or a column, with the rows that it accounts for and the first of them. */
  public record Cause(String name, long rows, List<Instance> examples) {}

  /** One row. Its text shows the values that matter, masked. */
  public record Instance(@Nullable Origin origin, String text) {}

  /** Between the saved flow and the present one. Empty where they do not read the same rows. */
  public static Optional<Difference> of(Inspection in) {
    return Delta.of(in).map(delta -> of(in, requireNonNull(in.saved()), delta));
  }

  private static Difference of(Inspection in, Flow old, Delta delta) {
    RoaringBitmap goodNow = Delta.ended(in, in.flow(), Fate.GOOD::equals);
    RoaringBitmap goodThen = Delta.ended(in, old, Fate.GOOD::equals);
    RoaringBitmap removed = RoaringBitmap.andNot(goodThen, goodNow);
    removed.andNot(delta.quarantined());
    RoaringBitmap restored = RoaringBitmap.andNot(goodNow, goodThen);
    restored.andNot(delta.released());
    return new Difference(
        byRule(in, in.flow(), delta.quarantined(), Subset.Whole.NEWLY_QUARANTINED),
        byRule(in, old, delta.released(), Subset.Whole.RELEASED),
        new Alterations(in, old).find(),
        removed.getLongCardinality(),
        restored.getLongCardinality(),
        lacking(in.flow(), old),
        lacking(old, in.flow()));
  }

  private static Part byRule(Inspection in, Flow judge, RoaringBitmap rows, Subset subset) {
    if (rows.isEmpty()) {
      return new Part(0, List.of());
    }
    Excerpt all = Excerpt.of(in, View.ALL.of(subset));
    Space source = judge.source().space();
    List<Cause> causes = new ArrayList<>();
    for (String rule :
        judge.checks().stream()
            .map(Check::label)
            .filter(Label::stops)
            .map(Label::name)
            .distinct()
            .toList()) {
      List<Check> checks = Scope.checksOf(judge, rule);
      Rows failing =
          Rows.any(
              source,
              checks.stream().map(check -> Delta.lifted(check.failures(), source)).toList());
      RoaringBitmap own = RoaringBitmap.and(rows, in.evaluator().set(failing));
      if (!own.isEmpty()) {
        causes.add(
            new Cause(
                rule, own.getLongCardinality(), examples(all.only(own), Scope.namesRead(checks))));
      }
    }
    causes.sort(Comparator.comparingLong(Cause::rows).reversed());
    return new Part(rows.getLongCardinality(), causes);
  }

  private static List<Instance> examples(Excerpt rows, Set<String> read) {
    List<String> columns = rows.columns();
    int[] chosen =
        IntStream.range(0, columns.size())
            .filter(i -> i == 0 || read.contains(columns.get(i).toLowerCase(Locale.ROOT)))
            .toArray();
    return rows.first(EXAMPLES).stream()
        .map(
            line ->
                new Instance(
                    line.origin(),
                    Arrays.stream(chosen)
                        .mapToObj(i -> columns.get(i) + " = " + quoted(line.cells().get(i).text()))
                        .collect(joining(", "))))
        .toList();
  }

  static String quoted(@Nullable String value) {
    int longest = 60;
    return value == null
        ? "null"
        : '"' + (value.length() > longest ? value.substring(0, longest) + "…" : value) + '"';
  }

  private static List<String> lacking(Flow has, Flow lacks) {
    return has.output().names().stream()
        .filter(name -> lacks.output().find(name).isEmpty())
        .toList();
  }
}
