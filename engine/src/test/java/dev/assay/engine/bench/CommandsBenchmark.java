package dev.assay.engine.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;

/** Times each command as a whole process. Arguments: numbers of rows. */
public final class CommandsBenchmark {
  private static final String CONTRACT =
      """
      stages:
        bronze:
          source: {path: in, load_mode: %1$s}
          model: null
          transformations: []
          quality: {row_rules: []}
          materialization: {strategy: append, target_path: out/bronze%2$s}
      lineage: {enabled: true}
      source: {path: out/bronze%2$s, load_mode: %1$s}
      materialization: {strategy: %3$s, primary_key: customer_id, target_path: out/silver%2$s}
      """
          + Customers.CHECKS;

  private CommandsBenchmark() {}

  public static void main(String[] sizes) throws IOException {
    try (Bench bench = new Bench(Map.of())) {
      for (String size : sizes) {
        bench.remove("in", "out");
        Files.createDirectories(bench.folder.resolve("in"));
        Customers.write(bench.folder.resolve("in/0.csv"), Long.parseLong(size));
        authoring(bench);
        runs(bench);
        increments(bench, Long.parseLong(size));
      }
    }
  }

  private static void authoring(Bench bench) {
    String contract =
        "source: {path: in}\nmaterialization: {target_path: out/rows}\n"
            + Customers.CHECKS
            + "tests: [{name: one, rows: [{customer_id: 1, email: a@b, total_spend: 1}], expect: {good: 1}}]\n";
    bench.write("one.yaml", contract);
    bench.write("other.yaml", contract.replace(">= 0", ">= 100"));
    bench.time("init", "init in/0.csv -o draft.yaml --force");
    bench.time("check", "check one.yaml");
    bench.time("test", "test one.yaml");
    bench.time("diff", "diff one.yaml other.yaml");
    for (String format : List.of("parquet", "csv")) {
      bench.time("export good rows, " + format, "export one.yaml -o good." + format);
    }
    for (String format : List.of("parquet", "csv", "xlsx")) {
      bench.time(
          "export quarantined rows, " + format,
          "export one.yaml --rows quarantined -o bad." + format);
    }
    bench.time("export the report", "export one.yaml -o report.html");
    bench.time("export ODCS", "export one.yaml -o odcs.yaml");
  }

  private static void runs(Bench bench) {
    bench.write("run.yaml", CONTRACT.formatted("full", ".parquet", "overwrite"));
    bench.time("run to Parquet files", "run run.yaml");
    bench.write("run.yaml", CONTRACT.formatted("full", "", "overwrite"));
    bench.time("run to folders of Parquet parts", "run run.yaml");
    bench.write(
        "run.yaml",
        CONTRACT
            .formatted("full", "", "overwrite")
            .replace("target_path", "format: delta, target_path"));
    bench.time("run to Delta tables", "run run.yaml");
  }

  private static void increments(Bench bench, long rows) {
    bench.write("run.yaml", CONTRACT.formatted("incremental", "", "merge"));
    bench.remove("out");
    bench.note("a first merge", bench.seconds("run run.yaml"));
    bench.note("nothing new", Bench.median(() -> bench.seconds("run run.yaml")));
    Customers.write(
        bench.folder.resolve("in/1.csv"),
        "(FROM range(%d, %d) WHERE hash(range) %% 100 >= 3)".formatted(rows, rows + rows / 100),
        0);
    bench.note("1% new rows", bench.seconds("run run.yaml"));
    Customers.write(bench.folder.resolve("in/2.csv"), "range(0, %d, 100)".formatted(rows), 0);
    bench.note("1% changed rows, in every part", bench.seconds("run run.yaml"));
    bench.note("history", bench.seconds("history run.yaml"));
    bench.note("verify", bench.seconds("verify run.yaml"));
  }
}
