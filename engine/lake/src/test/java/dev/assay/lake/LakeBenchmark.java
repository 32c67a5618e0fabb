package dev.assay.lake;

import dev.assay.engine.bench.Bench;
import dev.assay.engine.bench.Customers;

/**
 * Times one stage from CSV to Parquet parts, to a Delta table and to a bucket. Arguments: numbers
 * of rows.
 */
public final class LakeBenchmark {
  private LakeBenchmark() {}

  public static void main(String[] sizes) throws Exception {
    try (Seaweed server = new Seaweed();
        Bench bench = new Bench(Seaweed.variables(server.port, Seaweed.SECRET))) {
      for (String size : sizes) {
        Customers.write(bench.folder.resolve("in.csv"), Long.parseLong(size));
        String bucket = "s3://" + Seaweed.BUCKET + "/" + size;
        time(bench, "to Parquet parts", "in.csv", "target_path: out/t");
        time(bench, "to a Delta table", "in.csv", "format: delta, target_path: out/t");
        time(
            bench,
            "to a Delta table in a bucket",
            "in.csv",
            "format: delta, target_path: '" + bucket + "'");
        time(bench, "from there to Parquet parts", bucket, "target_path: out/t");
      }
    }
  }

  private static void time(Bench bench, String what, String source, String target) {
    bench.write(
        "run.yaml",
        "source: {path: '%s'}\nmaterialization: {strategy: overwrite, %s}\n"
            .formatted(source, target));
    bench.note(
        what,
        Bench.median(
            () -> {
              bench.remove("out", ".assay");
              return bench.seconds("run run.yaml");
            }));
  }
}
