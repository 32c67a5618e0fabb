package dev.assay.engine.plan;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Comparisons that a number must pass, all of them. */
public record Bounds(List<Bound> all) {
  /** {@code operator} is one of {@code < <= > >=}. */
  public record Bound(String operator, BigDecimal limit) {
    boolean admits(BigDecimal value) {
      int order = value.compareTo(limit);
      return order == 0 ? operator.endsWith("=") : (order < 0) == operator.startsWith("<");
    }

    @Override
    public String toString() {
      return operator + " " + limit.toPlainString();
    }
  }

  public static final Bounds NONE = new Bounds(List.of());

  public Bounds and(String operator, Optional<BigDecimal> limit) {
    return new Bounds(
        Stream.concat(all.stream(), limit.map(value -> new Bound(operator, value)).stream())
            .toList());
  }

  public boolean isEmpty() {
    return all.isEmpty();
  }

  public boolean admit(BigDecimal value) {
    return all.stream().allMatch(bound -> bound.admits(value));
  }

  @Override
  public String toString() {
    return all.stream().map(Bound::toString).collect(joining(" and "));
  }
}
