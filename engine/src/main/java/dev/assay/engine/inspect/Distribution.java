package dev.assay.engine.inspect;

import dev.assay.engine.flow.Check;
import dev.assay.engine.rel.Rows;
import dev.assay.engine.rel.Slot;
import dev.assay.engine.sql.Sql;
import dev.assay.engine.sql.Term;
import dev.assay.engine.types.Conversion;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A column over all rows, for its header.
 *
 * @param empty the rows with a null or an empty text
 */
public record Distribution(long rows, long empty, List<Bin> bins) {
  private static final int BINS = 12;
  private static final int PROBED_ROWS = 5000;

  /** {@code failing} counts the rows that a rule on this column quarantines. */
  public record Bin(String label, long rows, long failing) {}

  /** How values are sorted into bins. {@code bin} gives each row's as text. */
  private record Scale(Term bin, List<String> bins, UnaryOperator<String> label) {}

  /** By value where there are few; else by size, or for text by length. */
  public static Optional<Distribution> of(Inspection in, Listing listing, String column) {
    for (Listing.Segment segment : listing.segments) {
      Optional<Slot> slot = segment.table().find(column);
      if (slot.isPresent()) {
        return Optional.of(
            of(in, segment.piece().population(), slot.get(), listing.scope.checks()));
      }
    }
    return Optional.empty();
  }

  private static Distribution of(Inspection in, Rows rows, Slot slot, List<Check> checks) {
    Term value = slot.term();
    long empty = in.evaluator().count(rows.and(Failures.blank(in, rows.space(), slot)));
    Scale scale = byValue(in, rows, value).orElseGet(() -> bySize(in, rows, value));
    Rows failing =
        Rows.any(
            rows.space(),
            checks.stream()
                .filter(
                    check ->
                        check.label().stops()
                            && Inspection.same(check.judged().space(), rows.space()))
                .filter(
                    check ->
                        Scope.namesRead(List.of(check))
                            .contains(slot.name().toLowerCase(Locale.ROOT)))
                .map(Check::failures)
                .toList());
    Map<String, Long> all = counts(in, rows, scale);
    Map<String, Long> bad =
        in.evaluator().count(failing) == 0 ? Map.of() : counts(in, rows.and(failing), scale);
    return new Distribution(
        in.evaluator().count(rows),
        empty,
        scale.bins.stream()
            .map(
                bin ->
                    new Bin(
                        scale.label.apply(bin),
                        all.getOrDefault(bin, 0L),
                        bad.getOrDefault(bin, 0L)))
            .toList());
  }

  private static Optional<Scale> byValue(Inspection in, Rows rows, Term value) {
    String probe = "SELECT count(DISTINCT %s) FROM (FROM r LIMIT %d)".formatted(value, PROBED_ROWS);
    if (Long.parseLong(in.ask(probe, rows, value).getFirst()) > BINS) {
      return Optional.empty();
    }
    String distinct =
        "SELECT %1$s FROM (SELECT DISTINCT %2$s FROM r) WHERE %2$s IS NOT NULL ORDER BY %2$s LIMIT %3$d"
            .formatted(Conversion.text(value.id(), value.type()), value, BINS + 1);
    List<String> values = in.ask(distinct, rows, value);
    return Optional.of(new Scale(value, values, bin -> bin)).filter(_ -> values.size() <= BINS);
  }

  private static Scale bySize(Inspection in, Rows rows, Term value) {
    boolean moment = value.type().matches("DATE|TIMESTAMP.*");
    boolean numeric = Listing.isNumeric(value.type());
    Term text = Inspection.text(value);
    String size = moment ? "epoch(%s)" : "%s::DOUBLE";
    Term sized = moment || numeric ? value : Term.of(Sql.BIGINT, "length(" + text + ")", text);
    Term measure = Term.of("DOUBLE", size.formatted(sized), sized);
    List<String> range =
        in.ask(
            "SELECT unnest([%s, %s]) FROM r%s"
                .formatted(
                    size.formatted("min(" + sized + ")"),
                    size.formatted("max(" + sized + ")"),
                    moment || sized.type().matches("DOUBLE|FLOAT")
                        ? " WHERE isfinite(" + sized + ")"
                        : ""),
            rows,
            sized);
    double low = range.isEmpty() ? 0 : Double.parseDouble(range.getFirst());
    double span = (range.isEmpty() ? 0 : Double.parseDouble(range.getLast())) / BINS - low / BINS;
    double width = moment || numeric ? Math.max(span, Double.MIN_NORMAL) : Math.floor(span) + 1;
    Term bin =
        Term.of(
            "TINYINT",
            "TRY_CAST(floor((%s - (%s)::DOUBLE) / %s::DOUBLE) AS TINYINT)"
                .formatted(measure, low, width),
            measure);
    UnaryOperator<String> label =
        number -> {
          double from = low + Integer.parseInt(number) * width;
          if (moment) {
            return LocalDate.ofEpochDay((long) Math.floor(from / 86_400))
                + " to "
                + LocalDate.ofEpochDay((long) Math.floor((from + width) / 86_400));
          }
          return numeric
              ? rounded(from) + " to " + rounded(from + width)
              : rounded(from)
                  + (width > 1 ? " to " + rounded(from + width - 1) : "")
                  + " characters";
        };
    return new Scale(bin, IntStream.range(0, BINS).mapToObj(String::valueOf).toList(), label);
  }

  private static String rounded(double number) {
    return Double.isFinite(number)
        ? BigDecimal.valueOf(number).round(new MathContext(5)).stripTrailingZeros().toPlainString()
        : "∞";
  }

  private static Map<String, Long> counts(Inspection in, Rows rows, Scale scale) {
    Term bin = scale.bin;
    String sql =
        "SELECT count(*) || ' ' || %s FROM r GROUP BY %s"
            .formatted(Conversion.text(bin.id(), bin.type()), bin);
    Map<String, Long> counts = new HashMap<>();
    for (String answer : in.ask(sql, rows, bin)) {
      int space = answer.indexOf(' ');
      String name = answer.substring(space + 1);
      // The greatest value lies on the last bin's edge.
      counts.merge(
          scale.bins.contains(name) ? name : scale.bins.getLast(),
          Long.valueOf(answer.substring(0, space)),
          Long::sum);
    }
    return counts;
  }
}
