package dev.assay.engine.run;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Job;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.ledger.Digest;
import dev.assay.engine.ledger.StoredFile;
import dev.assay.engine.ledger.Transaction;
import dev.assay.engine.stored.Provenance;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Hashes a run's inputs beside the work of reading them. */
final class Hashes implements AutoCloseable {
  private final Job job = new Job();
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("assay-hash").factory());
  private final Map<SourceFile, CompletableFuture<String>> hashes = new HashMap<>();

  void begin(List<SourceFile> files) {
    Provenance provenance = new Provenance();
    files.forEach(
        file ->
            hashes.computeIfAbsent(
                file, _ -> CompletableFuture.supplyAsync(() -> hash(file, provenance), thread)));
  }

  String of(SourceFile file) {
    begin(List.of(file));
    return Transaction.await(requireNonNull(hashes.get(file)));
  }

  // An earlier stage has hashed its output already.
  private String hash(SourceFile file, Provenance provenance) {
    job.check();
    return provenance
        .of(file)
        .map(Provenance.Written::record)
        .filter(record -> record.modified() == file.path().toFile().lastModified())
        .map(StoredFile::sha256)
        .orElseGet(() -> Digest.of(file.local(job), job));
  }

  @Override
  public void close() {
    job.cancel();
    thread.close();
  }
}
