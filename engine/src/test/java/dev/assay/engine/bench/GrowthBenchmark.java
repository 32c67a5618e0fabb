package dev.assay.engine.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Times whole runs with ten times the columns, the rules or the files each. It takes no arguments.
 */
public final class GrowthBenchmark {
  private static final String CONTRACT =
      "source: {path: in}\nmaterialization: {strategy: overwrite, target_path: out/rows.parquet}\n"
          + Customers.CHECKS;

  private GrowthBenchmark() {}

  public static void main(String[] unused) throws IOException {
    try (Bench bench = new Bench(Map.of())) {
      for (int size : List.of(10, 100, 1000)) {
        Customers.write(emptied(bench).resolve("0.csv"), "range(100000)", size - 7);
        bench.write("run.yaml", CONTRACT + Customers.fields(size - 7));
        bench.time("10, 100 and 1,000 typed columns of 100,000 rows", "run run.yaml");

        Customers.write(emptied(bench).resolve("0.csv"), 1_000_000);
        bench.write(
            "run.yaml",
            CONTRACT.replace(
                "  row_rules:\n",
                "  row_rules:\n"
                    + IntStream.range(2, size / 2)
                        .mapToObj(
                            n ->
                                "    - {name: rule_%d, sql: \"total_spend <> %1$d.5 OR tier = 'free'\"}\n"
                                    .formatted(n))
                        .collect(joining())));
        bench.time("5, 50 and 500 rules on a million rows", "run run.yaml");

        List<String> lines =
            Files.readAllLines(Customers.write(bench.folder.resolve("all.csv"), size * 1000L));
        emptied(bench);
        for (int file = 0; file < size * 10; file++) {
          bench.write(
              "in/" + file + ".csv",
              lines.getFirst()
                  + "\n"
                  + String.join("\n", lines.subList(1 + file * 100, 101 + file * 100))
                  + "\n");
        }
        bench.write("run.yaml", CONTRACT);
        bench.time("100, 1,000 and 10,000 files of 100 rows", "run run.yaml");
      }
    }
  }

  private static Path emptied(Bench bench) throws IOException {
    bench.remove("in");
    return Files.createDirectories(bench.folder.resolve("in"));
  }
}
