package dev.assay.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.eval.Store;
import dev.assay.engine.rel.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the allow lists against DuckDB, on awkward values. In the files of src/test/sql a line that
 * starts with FROM gives the rows for the lines below it.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DialectTest {
  @TempDir static Path temp;
  private Store duck;
  private Store spark;

  @BeforeAll
  void connect() {
    duck = new Store();
    spark = Store.forRun(Twins.server(), temp, new Job());
    spark.connect();
  }

  @AfterAll
  void close() {
    Stream.of(duck, spark).filter(store -> store != null).forEach(Store::close);
  }

  /** A line holds several expressions, with semicolons between them. */
  @TestFactory
  Stream<DynamicTest> expressions() throws IOException {
    return each(
        "expressions.sql",
        (from, line) ->
            Stream.of(line.split(" ; ", -1))
                .map(expression -> "coalesce(TRY((" + expression + ")::VARCHAR), '∅')")
                .collect(
                    joining(
                        ", ", "SELECT concat_ws('|', coalesce(x::VARCHAR, '∅'), ", ") " + from)));
  }

  /** A line is a query over t, whose rows are compared in order. */
  @TestFactory
  Stream<DynamicTest> queries() throws IOException {
    return each(
        "queries.sql",
        (from, line) ->
            "WITH t AS ("
                + from
                + ") SELECT concat_ws('|', *COLUMNS(*)) FROM (SELECT coalesce(COLUMNS(*)::VARCHAR, '∅') FROM ("
                + line
                + "))");
  }

  private Stream<DynamicTest> each(String file, BiFunction<String, String, String> query)
      throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    String from = "";
    for (String line : Files.readAllLines(Path.of("src/test/sql", file))) {
      if (line.startsWith("FROM ")) {
        from = line;
      } else if (!line.isBlank() && line.matches(System.getProperty("spark.lines", ".*"))) {
        Query asked = new Query(query.apply(from, line), List.of(), Span.NONE);
        tests.add(DynamicTest.dynamicTest(line, () -> compare(asked)));
      }
    }
    return tests.stream();
  }

  private void compare(Query query) {
    try (Evaluator here = duck.evaluator(new Job());
        Evaluator there = spark.evaluator(new Job())) {
      // A NaN has a sign only on DuckDB.
      List<String> expected =
          here.answer(query).stream().map(line -> line.replace("-nan", "nan")).toList();
      List<String> actual = there.answer(query);
      assertThat(actual).isNotEmpty().hasSameSizeAs(expected);
      assertThat(
              IntStream.range(0, actual.size())
                  .filter(i -> !actual.get(i).equals(expected.get(i)))
                  .mapToObj(
                      i -> "%nDuckDB %s%nSpark  %s".formatted(expected.get(i), actual.get(i))))
          .isEmpty();
    }
  }
}
