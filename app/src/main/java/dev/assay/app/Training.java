package dev.assay.app;

import dev.assay.app.window.Workbench;
import dev.assay.engine.core.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Uses the program on a copy of the samples, so that a JVM which records a start-up cache meets the
 * classes that users will need. The arguments are {@code window} or {@code commands}, and the
 * samples' folder.
 */
public final class Training {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /** The samples read each file once, so this one shows what a repeated run does. */
  private static final String REPEATED =
      """
      source: {path: out/all.parquet}
      model: {fields: [{name: customer_id, type: int, required: true}, {name: signup_date, type: date}]}
      quality: {row_rules: [{name: named, sql: "name IS NOT NULL AND email LIKE '%@%'"}]}
      materialization: {strategy: overwrite, target_path: out/good.parquet}
      lineage: {enabled: true}
      stages:
        all:
          source: {path: crm_export.csv}
          model: null
          quality: null
          materialization: {strategy: append, target_path: out/all.parquet}
      """;

  private Training() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path samples = Files.createTempDirectory("assay-");
    int status;
    try {
      copy(Path.of(args[1]), samples);
      status = args[0].equals("window") ? useWindow(samples) : useCommands(samples);
    } finally {
      Folders.discard(samples);
    }
    System.exit(status);
  }

  private static int useWindow(Path samples) throws InterruptedException {
    Path contract = samples.resolve("crm/customers.yaml");
    // On a thread of its own, since a machine without fonts cannot show even a headless window.
    Thread.ofPlatform().daemon().start(() -> Workbench.rehearse(contract)).join(PATIENCE);
    return Main.execute("run", contract.toString(), "--json");
  }

  private static int useCommands(Path samples) throws IOException {
    Path repeated = Files.writeString(samples.resolve("crm/repeated.yaml"), REPEATED);
    return Stream.of(
            List.of("--version"),
            List.of("run", samples.resolve("crm/customers.yaml").toString()),
            List.of("run", samples.resolve("orders/orders.yaml").toString()),
            List.of("run", repeated.toString(), "--json"),
            List.of("run", repeated.toString(), "--json"))
        .mapToInt(call -> Main.execute(call.toArray(String[]::new)))
        .max()
        .orElseThrow();
  }

  /** Each sample's own files, without the folders that running it has left. */
  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.find(from, 2, (_, file) -> file.isRegularFile())) {
      for (Path file : files.toList()) {
        Path copy = to.resolve(from.relativize(file));
        Files.createDirectories(copy.resolveSibling(""));
        Files.copy(file, copy);
      }
    }
  }
}
