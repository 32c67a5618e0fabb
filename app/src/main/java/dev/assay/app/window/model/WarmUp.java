package dev.assay.app.window.model;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Job;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.inspect.Inspection;
import dev.assay.engine.inspect.Listings;
import dev.assay.engine.inspect.PageMemory;
import dev.assay.engine.inspect.Pages;
import dev.assay.engine.inspect.View;
import dev.assay.engine.live.Preview;
import dev.assay.engine.live.Request;
import dev.assay.engine.live.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Previews three rows while the welcome screen waits, so that the user's first file does not pay
 * for loading DuckDB and the engine.
 */
public final class WarmUp {
  private static final String CONTRACT =
      """
      source: rows.csv
      model: {fields: [{name: id, type: int, required: true}, {name: day, type: date}, {name: amount, type: float}]}
      transformations: [{deduplicate: [id]}]
      quality: {row_rules: [{name: positive, sql: amount > 0}]}
      """;

  private WarmUp() {}

  public static void start(Services services) {
    services.lane().submit(WarmUp::preview, _ -> {}, _ -> {});
  }

  private static boolean preview(Job job) {
    CompletableFuture<Snapshot> counted = new CompletableFuture<>();
    Path folder = null;
    try (Preview preview =
        new Preview(
            Map.of(),
            _ -> false,
            snapshot ->
                Optional.of(snapshot).filter(Snapshot::isFinal).ifPresent(counted::complete))) {
      folder = Files.createTempDirectory("assay-");
      Files.writeString(
          folder.resolve("rows.csv"), "id,day,amount\n1,2024-01-31,2\n1,,\n2,soon,-1\n");
      preview.submit(new Request(folder.resolve("rows.yaml"), CONTRACT, null, null, false, null));
      try (Evaluator evaluator = preview.evaluator(job)) {
        Inspection in = new Inspection(evaluator, requireNonNull(counted.join().flow()), null);
        return Pages.read(
                in, Listings.list(in, View.ALL, null), 0, 3, List.of("id", "day"), new PageMemory())
            .rows()
            .isEmpty();
      }
    } catch (IOException _) {
      return false;
    } finally {
      Optional.ofNullable(folder).ifPresent(Folders::discard);
    }
  }
}
