package dev.assay.spark.dialect;

import java.math.BigDecimal;
import java.util.function.BiFunction;

/** The allow list of aggregates to which the order of rows makes no difference. */
final class Aggregates {
  private Aggregates() {}

  /**
   * @param apply makes the call of one of Spark's aggregates from its name and argument, with
   *     whatever DISTINCT, FILTER or OVER it needs
   */
  static String of(Call call, BiFunction<String, String, String> apply) {
    String name = call.name();
    if (call.size() == 0) {
      call.only(name.startsWith("count"));
      return apply.apply("count", "1");
    }
    Type type = call.typeOf(0);
    String value = call.argument(0).raising();
    call.only(call.size() == 1 && (name.equals("count") || !type.isNested()));
    String sql =
        switch (name) {
          case "count", "min", "max", "bool_and", "bool_or" -> apply.apply(name, value);
          case "count_if", "countif" -> apply.apply("sum", "int(" + value + ")");
          case "sum" -> apply.apply("sum", summand(call, value));
          case "avg", "mean" -> {
            String sum = apply.apply("sum", summand(call, value));
            String scale = BigDecimal.ONE.movePointRight(type.scale()).toPlainString();
            yield "try_divide(double(%s * %s), %s * %sD)"
                .formatted(sum, scale, apply.apply("count", value), scale);
          }
          case "stddev", "stddev_samp", "stddev_pop", "variance", "var_samp", "var_pop" ->
              apply.apply(name, value);
          case "median" -> {
            call.only(call.type().is("DOUBLE"));
            yield apply.apply("median", "double(" + value + ")");
          }
          default -> throw new Untranslatable("the aggregate " + name);
        };
    return "CAST(" + sql + " AS " + call.type().spark() + ")";
  }

  private static String summand(Call call, String value) {
    Type type = call.typeOf(0);
    call.only(type.isNumber() || type.is("BOOLEAN"));
    return type.isFloating() ? value : "CAST(" + value + " AS DECIMAL(38," + type.scale() + "))";
  }
}
