package dev.assay.engine.live;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.eval.Store;
import dev.assay.engine.trust.Consent;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * The live path for one contract. Each request cancels the one before it, and the listener hears
 * only of the latest, on a thread of the preview's own. Nothing is written but scratch.
 */
public final class Preview implements AutoCloseable {
  private final ExecutorService worker =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().daemon().name("assay-preview").factory());
  private final CompletableFuture<Store> store = CompletableFuture.supplyAsync(Store::new, worker);
  private final Memory memory;
  private final Consumer<Snapshot> listener;
  private volatile Job job = new Job();
  private volatile long revision;

  /** For a command that the user has typed. */
  public Preview(Map<String, String> variables, Consumer<Snapshot> listener) {
    this(variables, Consent.GIVEN, listener);
  }

  /** {@code variables} are the process's environment. Returns at once. */
  public Preview(Map<String, String> variables, Consent consent, Consumer<Snapshot> listener) {
    this.listener = listener;
    memory = new Memory(variables, consent);
  }

  /** Returns at once, with the revision that the request's snapshots will carry. */
  public synchronized long submit(Request request) {
    job.cancel();
    job = new Job();
    long mine = revision + 1;
    revision = mine;
    Consumer<Snapshot> publish =
        snapshot -> {
          if (mine == revision) {
            listener.accept(snapshot);
          }
        };
    worker.execute(new Revision(mine, request, job, this::store, memory, publish)::evaluate);
    return mine;
  }

  /** What the latest request is waiting for. */
  public Job.Progress progress() {
    return job.progress();
  }

  /** Whether a file that the latest request read has changed since. It looks at the disk. */
  public boolean dataChanged() {
    return memory.dataChanged();
  }

  /** Has the next request read the databases again. */
  public void expire() {
    memory.expire();
  }

  /** For looking into a snapshot's rows, on any thread that may wait. The caller closes it. */
  public Evaluator evaluator(Job own) {
    return store().evaluator(own);
  }

  /** Waits for the running work to end, and frees the database. */
  @Override
  public void close() {
    synchronized (this) {
      revision = -1;
      job.cancel();
    }
    worker.close();
    if (!store.isCompletedExceptionally()) {
      store.join().close();
    }
  }

  private Store store() {
    try {
      return store.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Failure failure ? failure : e;
    }
  }
}
