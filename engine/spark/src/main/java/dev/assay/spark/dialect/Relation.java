package dev.assay.spark.dialect;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rows in Spark's spelling. DuckDB keeps rows in order and Spark does not, so the order travels
 * with them as keys.
 *
 * @param from a bracketed query that has the columns and the keys, each under a name of its own
 * @param extent above 0 where no sort is needed: each task has a run of the rows, in order, and the
 *     first key is a number from 0 up to this
 */
public record Relation(String from, List<Value> columns, List<Key> order, long extent) {
  /** A column that rows are sorted by. */
  public record Key(Value column, String direction) {
    static final String RISING = "ASC NULLS LAST";

    public static Key rising(String name) {
      return new Key(Value.of(name, Type.BIGINT), RISING);
    }

    @Override
    public String toString() {
      return column + " " + direction;
    }
  }

  public boolean isInOrder() {
    return extent > 0;
  }

  /** The rows in order, to stand after FROM. */
  public String sorted() {
    return "(SELECT * FROM " + from + clause(" ORDER BY ", order) + ")";
  }

  /** Each column under a name, in the type that it has on DuckDB. */
  public String named(List<String> names, Function<Type, String> spelling) {
    return IntStream.range(0, names.size())
        .mapToObj(
            i ->
                "CAST(%s AS %s) AS %s"
                    .formatted(
                        columns.get(i),
                        spelling.apply(columns.get(i).type()),
                        SparkSql.name(names.get(i))))
        .collect(joining(", "));
  }

  Relation with(List<Value> others) {
    return new Relation(from, others, order, extent);
  }

  // Without an alias, Spark reads "WHERE (x)" as one, with a column x.
  Relation where(String condition) {
    return new Relation(
        "(SELECT * FROM " + from + " AS kept WHERE " + condition + ")", columns, order, extent);
  }

  Relation shuffled(List<Key> keys) {
    return new Relation(from, columns, keys, 0);
  }

  /** Nothing where there are no items. */
  static String clause(String words, List<?> items) {
    return items.isEmpty()
        ? ""
        : items.stream().map(Object::toString).collect(joining(", ", words, ""));
  }

  static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
