package dev.assay.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Cancelled;
import dev.assay.engine.core.Job;
import dev.assay.engine.duck.Database;
import dev.assay.engine.duck.Session;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/**
 * Long work that outlives the edit which asked for it. Reading a large file must not start over
 * with each keystroke, so a cancelled job only stops waiting, and the next one takes its place.
 */
final class Loads implements AutoCloseable {
  private static final class Load {
    final Job job = new Job();
    final CompletableFuture<Object> result = new CompletableFuture<>();
    int waiters;
  }

  private final Database database;
  private final Map<String, Load> running = new HashMap<>();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("assay-load").factory());

  Loads(Database database) {
    this.database = database;
  }

  /** Does the work, or joins whoever is doing it. The work must keep its own result. */
  @SuppressWarnings("unchecked") // One key always stands for the same work.
  <T> T await(String key, String activity, Job waiter, Function<Session, T> work) {
    waiter.begin(activity);
    Load load = join(key, work);
    CompletableFuture<Object> mine = load.result.copy();
    try {
      return (T) waiter.during(new Waiting(mine, load.job), mine::join);
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    } finally {
      synchronized (this) {
        load.waiters--;
      }
    }
  }

  /** Ends the work that nobody waits for. */
  synchronized void dropUnwanted() {
    running.values().stream().filter(load -> load.waiters == 0).forEach(load -> load.job.cancel());
    running.values().removeIf(load -> load.waiters == 0);
  }

  @Override
  public void close() {
    synchronized (this) {
      running.values().forEach(load -> load.job.cancel());
    }
    threads.close();
  }

  private synchronized Load join(String key, Function<Session, ?> work) {
    Load load = running.get(key);
    if (load == null) {
      dropUnwanted();
      Load started = new Load();
      threads.execute(() -> run(key, started, work));
      running.put(key, started);
      load = started;
    }
    load.waiters++;
    return load;
  }

  private void run(String key, Load load, Function<Session, ?> work) {
    Runnable finish;
    try (Session session = database.session(load.job)) {
      Object result = work.apply(session);
      finish = () -> load.result.complete(result);
    } catch (RuntimeException | Error e) {
      finish = () -> load.result.completeExceptionally(e);
    }
    synchronized (this) {
      running.remove(key, load);
    }
    finish.run();
  }

  private record Waiting(CompletableFuture<Object> result, Job load) implements Job.Call {
    @Override
    public void interrupt() {
      result.completeExceptionally(new Cancelled());
    }

    @Override
    public double fraction() {
      return load.progress().fraction();
    }
  }
}
