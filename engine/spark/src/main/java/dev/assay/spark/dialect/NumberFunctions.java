package dev.assay.spark.dialect;

/**
 * Arithmetic. In both engines a whole number or a decimal that overflows is an error, and a float
 * is not.
 */
final class NumberFunctions {
  /** A float as far from zero as this has no fraction. */
  private static final String FRACTIONAL = "abs(#1) < 4.6e15";

  /** Halves go away from zero, and a zero keeps its sign. */
  static final String ROUNDED = "IF(" + FRACTIONAL + ", signum(#1) * round(abs(#1)), #1)";

  private NumberFunctions() {}

  static void addTo(Functions.Entries list) {
    list.add("+", call -> call.size() == 1 ? call.argument(0) : arithmetic(call, "try_add"));
    list.add("-", call -> call.size() == 1 ? negated(call) : arithmetic(call, "try_subtract"));
    list.add("*", call -> arithmetic(call, "try_multiply"));
    list.add("/", call -> call.only(call.type().isFloating()).partial("try_divide(#1, #2)"));
    list.add(
        "// divide",
        call ->
            call.only(call.type().isWhole() || call.type().isFloating())
                .partial(call.type().isWhole() ? "#1 div nullif(#2, 0)" : "try_divide(#1, #2)"));
    list.add("% mod", call -> call.partial("try_mod(#1, #2)"));
    list.add(
        "abs @",
        call ->
            call.type().isWhole()
                ? call.partial("IF(#1 < 0, try_subtract(0Y, #1), #1)")
                : call.strict("abs(#1)"));
    list.add("sign", 1, "IF(isnan(#1), 0, signum(#1))");
    list.add("round", NumberFunctions::round);
    list.add(
        "floor", call -> whole(call, "IF(#1 < 0, floor(#1), signum(#1) * floor(#1))", "floor(#1)"));
    list.add(
        "ceil ceiling",
        call -> whole(call, "IF(#1 > 0, ceil(#1), signum(#1) * floor(abs(#1)))", "ceil(#1)"));
    list.add(
        "trunc",
        call -> whole(call, "signum(#1) * floor(abs(#1))", "IF(#1 < 0, ceil(#1), floor(#1))"));
    list.add("sqrt", call -> call.partial("IF(#1 < 0, NULL, sqrt(#1))"));
    list.add("ln", call -> call.partial("ln(#1)"));
    list.add("log log10", call -> call.only(call.size() == 1).partial("log10(#1)"));
    list.add("exp", 1, "exp(#1)");
    list.add("pow power ** ^", call -> call.partial("IF(#1 = 0 AND #2 < 0, NULL, pow(#1, #2))"));
    list.add("pi", 0, "pi()");
    list.add("isnan", 1, "IF(#1 IS NULL, NULL, isnan(#1))");
    list.add(
        "isinf", call -> call.only(call.typeOf(0).isFloating()).strict("abs(#1) = double('inf')"));
    list.add(
        "isfinite",
        call ->
            call.strict(
                call.typeOf(0).isFloating()
                    ? "abs(#1) < double('inf')"
                    : TimeFunctions.isFinite(call.typeOf(0))));
    list.add(
        "& |",
        call ->
            call.only(call.type().isWhole() && !call.type().is("HUGEINT"))
                .strict("#1 " + call.name() + " #2"));
  }

  private static Value arithmetic(Call call, String tried) {
    if (!call.typeOf(0).isNumber() || !call.typeOf(1).isNumber()) {
      return TimeFunctions.arithmetic(call);
    }
    return call.type().isFloating()
        ? call.strict("#1 " + call.name() + " #2")
        : call.partial(tried + "(#1, #2)");
  }

  private static Value negated(Call call) {
    return call.only(call.type().isNumber()).type().isWhole()
        ? call.partial("try_subtract(0Y, #1)")
        : call.strict("-#1");
  }

  private static Value whole(Call call, String floating, String exact) {
    return call.only(call.size() == 1)
        .strict(call.type().isFloating() ? "IF(" + FRACTIONAL + ", " + floating + ", #1)" : exact);
  }

  private static Value round(Call call) {
    int places = call.size() == 1 ? 0 : Integer.parseInt(call.constant(1));
    if (call.type().isExact()) {
      return call.partial(
          "round(CAST(#1 AS DECIMAL(38,%d)), %d)".formatted(call.typeOf(0).scale(), places));
    }
    // DuckDB scales the float, so that 1.005 rounds down; Spark would round its digits.
    String power = "1e" + Math.abs(places);
    String scaled =
        SparkSql.fill(ROUNDED, "(" + call.argument(0) + (places < 0 ? " / " : " * ") + power + ")");
    String back =
        SparkSql.fill(
            "IF(abs(#1) < double('inf'), #1, #2)",
            "(" + scaled + (places < 0 ? " * " : " / ") + power + ")",
            call.argument(0));
    return call.only(Math.abs(places) <= 22).strict(call.more(0), back);
  }
}
