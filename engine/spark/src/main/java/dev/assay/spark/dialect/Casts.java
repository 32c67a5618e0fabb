package dev.assay.spark.dialect;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** DuckDB's casts, which round where Spark's cut off. */
final class Casts {
  private static final String TWO_TO_THE_62 = "4611686018427387904";

  private Casts() {}

  static Value cast(Value value, Type to, boolean tried) {
    Type from = value.type();
    if (from.equals(to) || (from.isText() && to.is("VARCHAR"))) {
      return value.as(to);
    }
    if (from.is("LIST") && to.is("LIST")) {
      return elements(value, to, tried);
    }
    String constant = value.constant();
    if (constant != null && from.isExact() && (widens(from, to) || to.is("DOUBLE"))) {
      return Constants.number(constant, to);
    }
    Optional<String> total = total(value, to);
    if (total.isPresent()) {
      return Value.strict(total.get(), to, List.of(value));
    }
    String sql = partial(value, to);
    return tried ? Value.strict(sql, to, List.of(value)) : Value.partial(sql, to, List.of(value));
  }

  /** The casts that cannot fail. */
  private static Optional<String> total(Value value, Type to) {
    Type from = value.type();
    if (to.is("VARCHAR") && !from.is("NULL")) {
      return Optional.of(Printing.text(value));
    }
    boolean plain =
        from.is("NULL")
            || widens(from, to)
            || ((from.isExact() || from.is("FLOAT")) && to.isFloating())
            || (from.is("BOOLEAN") && (to.isWhole() || to.isFloating()))
            || (from.isNumber() && to.is("BOOLEAN"))
            || (from.isMoment() && to.isMoment() && !from.is("DATE") && !to.is("TIMESTAMP_MS"));
    return plain ? Optional.of("CAST(" + value + " AS " + to.spark() + ")") : Optional.empty();
  }

  /** Null where DuckDB's cast fails. */
  private static String partial(Value value, Type to) {
    Type from = value.type();
    if (from.is("VARCHAR")) {
      return Parsing.of(value.sql(), to);
    }
    if (from.is("DATE") && to.isMoment()) {
      return SparkSql.fill(
          "IF(abs(unix_date(#1)) < 106751991, CAST(#1 AS TIMESTAMP), NULL)", value);
    }
    if (from.is("DOUBLE") && to.is("FLOAT")) {
      return SparkSql.fill(
          "IF(abs(#1) BETWEEN 3.4028235677973366e38 AND 1.7976931348623157e308, NULL, CAST(#1 AS FLOAT))",
          value);
    }
    if (!from.isNumber() || !to.isExact()) {
      throw new Untranslatable("a cast from " + from.id() + " to " + to.id());
    }
    String number;
    if (from.isExact()) {
      number = to.isWhole() && from.scale() > 0 ? "round(" + value + ")" : value.sql();
    } else if (to.isWhole()) {
      number = exactly("rint(" + value + ")");
    } else {
      String scaled =
          exactly(SparkSql.fill(NumberFunctions.ROUNDED, "(" + value + " * 1e" + to.scale() + ")"));
      number =
          "try_multiply("
              + scaled
              + ", "
              + BigDecimal.ONE.movePointLeft(to.scale()).toPlainString()
              + "BD)";
    }
    return "try_cast(" + number + " AS " + to.spark() + ")";
  }

  /** A whole float as a decimal. Spark's own cast goes by the shortest digits, not by the value. */
  private static String exactly(String whole) {
    return SparkSql.fill(
        "IF(abs(#1) < 4e37, CAST(CAST(#1 / #2D AS BIGINT) AS DECIMAL(19,0)) * #2BD + CAST(#1 % #2D AS BIGINT), NULL)",
        whole, TWO_TO_THE_62);
  }

  private static boolean widens(Type from, Type to) {
    return from.isExact()
        && to.isExact()
        && from.scale() <= to.scale()
        && (to.is("DECIMAL") || from.isWhole())
        && from.precision() - from.scale() <= to.precision() - to.scale();
  }

  private static Value elements(Value list, Type to, boolean tried) {
    Value element = cast(Value.of("element", list.type().element()), to.element(), tried);
    String over = "(" + list + ", element -> ";
    return Value.failingIf(
        "transform" + over + element + ")",
        to,
        Value.either(
            list.fails(),
            element.fails().isEmpty() ? "" : "exists" + over + element.fails() + ")"));
  }
}
