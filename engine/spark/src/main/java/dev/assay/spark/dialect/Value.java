package dev.assay.spark.dialect;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An expression in Spark's spelling. Spark has no TRY, so where DuckDB would raise is worked out
 * beside the value.
 *
 * @param sql raises nothing, and can stand as an operand
 * @param fails true in a row where DuckDB would raise; empty if it never does
 * @param nullOnFailure whether {@code sql} is null in all those rows
 * @param constant its text, if it is a literal other than null
 */
public record Value(
    String sql, Type type, String fails, boolean nullOnFailure, @Nullable String constant) {
  static Value of(String sql, Type type) {
    return new Value(sql, type, "", true, null);
  }

  static Value nothing(Type type) {
    return of("CAST(NULL AS " + type.spark() + ")", type);
  }

  /** A value that is null where any of its operands is. */
  static Value strict(String sql, Type type, List<Value> operands) {
    return new Value(
        sql, type, anyFails(operands), operands.stream().allMatch(Value::nullOnFailure), null);
  }

  /** A value that may hide an operand's null. */
  static Value lenient(String sql, Type type, List<Value> operands) {
    return failingIf(sql, type, anyFails(operands));
  }

  static Value failingIf(String sql, Type type, String fails) {
    return new Value(sql, type, fails, fails.isEmpty(), null);
  }

  /** A strict value that has failed where it is null though no operand is. */
  static Value partial(String sql, Type type, List<Value> operands) {
    String known =
        operands.stream()
            .filter(operand -> operand.constant == null)
            .map(operand -> " AND " + operand + " IS NOT NULL")
            .collect(joining());
    return strict(sql, type, operands).orNullAndFailingIf("(" + sql + " IS NULL" + known + ")");
  }

  /** With one more cause of failure, under which the value must be null. */
  Value orNullAndFailingIf(String condition) {
    return new Value(sql, type, either(fails, condition), nullOnFailure, null);
  }

  static String either(String one, String other) {
    return one.isEmpty() ? other : other.isEmpty() ? one : "(" + one + " OR " + other + ")";
  }

  private static String anyFails(List<Value> operands) {
    return operands.stream().map(Value::fails).distinct().reduce("", Value::either);
  }

  /** With its value and the test of its failure spelt another way. */
  Value map(UnaryOperator<String> spelling) {
    return new Value(spelling.apply(sql), type, spelling.apply(fails), nullOnFailure, constant);
  }

  Value as(Type other) {
    return new Value(sql, other, fails, nullOnFailure, constant);
  }

  /** What TRY makes of it. */
  Value tried() {
    return of(nullOnFailure ? sql : "IF(" + fails + ", NULL, " + sql + ")", type);
  }

  /** The value where nothing catches its failure, which then ends the job. */
  String raising() {
    var _ = type.spark();
    return fails.isEmpty()
        ? sql
        : "IF(%s, %s, %s)"
            .formatted(
                fails,
                SparkSql.raise("a value does not convert, overflows or is divided by zero."),
                sql);
  }

  /** Sorts as DuckDB does, which puts the empty fields of a struct last. */
  String sortable() {
    if (type.is("LIST")) {
      throw new Untranslatable("sorting by a list");
    }
    return type.isNested()
        ? IntStream.range(0, type.parts().size())
            .mapToObj(this::field)
            .map(field -> field + " IS NULL, " + field.sortable())
            .collect(joining(", ", "IF(" + raising() + " IS NULL, NULL, struct(", "))"))
        : raising();
  }

  Value field(int index) {
    return of(sql + "." + SparkSql.name(type.field(index)), type.parts().get(index));
  }

  @Override
  public String toString() {
    return sql;
  }
}
