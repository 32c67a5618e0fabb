package dev.assay.spark;

import dev.assay.engine.bench.Bench;
import dev.assay.engine.bench.Customers;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.spark.client.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Times a run on the server in SPARK_REMOTE, beside hand-written Spark SQL for the same stage.
 * Arguments: numbers of rows.
 */
public final class SparkBenchmark {
  private static String job(Path folder) {
    return """
      CREATE OR REPLACE TEMPORARY VIEW raw USING csv OPTIONS (path '%1$s/in.csv', header true);
      CACHE TABLE judged AS SELECT *, filter(array(
          IF(customer_id IS NULL, 'customer_id_required', NULL),
          IF(total_spend >= 0, NULL, 'positive_spend'),
          IF(email RLIKE '^[^@ ]+@[^@ ]+$', NULL, 'email_regex_match')), error -> error IS NOT NULL) AS errors
        FROM (SELECT *, row_number() OVER (PARTITION BY customer_id ORDER BY signup_date DESC, place DESC) AS rank
          FROM (SELECT try_cast(customer_id AS BIGINT) AS customer_id, name, email, try_cast(signup_date AS DATE) AS signup_date, tier,
            try_cast(total_spend AS DOUBLE) AS total_spend, try_cast(is_active AS BOOLEAN) AS is_active, monotonically_increasing_id() AS place FROM raw))
        WHERE rank = 1;
      INSERT OVERWRITE DIRECTORY '%1$s/out/good' USING parquet SELECT * EXCEPT (errors, rank, place) FROM judged WHERE size(errors) = 0;
      INSERT OVERWRITE DIRECTORY '%1$s/out/bad' USING parquet SELECT * EXCEPT (rank, place) FROM judged WHERE size(errors) > 0;
      SELECT string(count_if(size(errors) = 0)) FROM judged;
      UNCACHE TABLE judged"""
        .formatted(folder);
  }

  private SparkBenchmark() {}

  public static void main(String[] sizes) throws IOException {
    try (Bench bench = new Bench(Map.of())) {
      bench.write(
          "run.yaml",
          "source: {path: in.csv}\nmaterialization: {strategy: overwrite, target_path: out/rows.parquet}\n"
              + Customers.CHECKS);
      for (String size : sizes) {
        Customers.write(bench.folder.resolve("in.csv"), Long.parseLong(size));
        bench.note("by hand, on Spark", Bench.median(() -> byHand(bench.folder)));
        bench.time("Assay, on Spark", "run run.yaml --engine spark");
        bench.time("Assay, on DuckDB", "run run.yaml");
      }
    }
  }

  private static double byHand(Path folder) {
    long began = System.nanoTime();
    try (Server server = new Server(System.getenv(), Map.of(), new Job())) {
      Stream.of(job(folder).split(";\n", -1))
          .forEach(statement -> server.run(statement, Span.NONE));
    }
    return (System.nanoTime() - began) / 1e9;
  }
}
