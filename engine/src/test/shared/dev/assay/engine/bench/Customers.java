package dev.assay.engine.bench;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Job;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import dev.assay.engine.sql.Sql;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** The benchmarks' data: an export with 3% repeated keys and 3% bad rows, 80 bytes a row. */
public final class Customers {
  /** The part of a contract that types, deduplicates and checks them. It ends within the fields. */
  public static final String CHECKS =
      """
      quality:
        row_rules:
          - name: positive_spend
            sql: total_spend >= 0
          - regex_match: {field: email, pattern: '^[^@ ]+@[^@ ]+$'}
      transformations:
        - deduplicate: {on: [customer_id], sort_by: [signup_date]}
      model:
        fields:
          - {name: customer_id, type: int, required: true}
          - {name: signup_date, type: date}
          - {name: total_spend, type: float}
          - {name: is_active, type: boolean}
      """;

  private static final String COLUMNS =
      """
      CASE WHEN hash(i) % 100 < 3 THEN hash(i, 1) % (i + 1) ELSE i END AS customer_id,
      'Customer ' || hash(i, 2) % 5000 AS name,
      'customer.' || i || CASE WHEN hash(i, 3) % 50 = 0 THEN '' ELSE '@example.org' END AS email,
      DATE '2020-01-01' + (hash(i, 4) % 2000)::INT AS signup_date,
      ['free', 'basic', 'premium'][1 + (hash(i, 5) % 3)::INT] AS tier,
      CASE WHEN hash(i, 6) % 100 = 0 THEN 'high' ELSE (hash(i, 7) % 500000 / 100)::VARCHAR END AS total_spend,
      hash(i, 8) % 5 > 0 AS is_active""";

  private Customers() {}

  /** The file's name decides its format. */
  public static Path write(Path file, long rows) {
    return write(file, "range(" + rows + ")", 0);
  }

  /** {@code numbers} is a table of the rows' numbers. */
  public static Path write(Path file, String numbers, int measures) {
    String more =
        IntStream.range(0, measures)
            .mapToObj(n -> ", hash(i, 9, %d) %% 100000 AS measure_%1$d".formatted(n))
            .collect(joining());
    try (Database database = Database.open();
        Session session = database.session(new Job())) {
      session.execute(
          "COPY (SELECT %s FROM %s AS t(i)) TO %s"
              .formatted(COLUMNS + more, numbers, Sql.text(file.toString())));
    }
    return file;
  }

  /** Goes on where {@link #CHECKS} ends. */
  public static String fields(int measures) {
    return IntStream.range(0, measures)
        .mapToObj("    - {name: measure_%d, type: int}\n"::formatted)
        .collect(joining());
  }
}
