package dev.assay.app.window.model;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Background work of one kind. A newer request cancels the older, whose result is dropped. */
public final class Lane {
  private final Executor executor;
  private @Nullable Job current;
  private boolean closed;

  Lane(Executor executor) {
    this.executor = executor;
  }

  /** Runs {@code work} elsewhere, then one of the other two on the FX thread. */
  public <T> Job submit(Function<Job, T> work, Consumer<T> done, Consumer<String> failed) {
    cancel();
    Job job = new Job();
    if (closed) {
      return job;
    }
    current = job;
    executor.execute(
        () -> {
          try {
            T result = work.apply(job);
            deliver(job, () -> done.accept(result));
          } catch (RuntimeException | OutOfMemoryError | StackOverflowError fault) {
            deliver(job, () -> failed.accept(explain(fault)));
          }
        });
    return job;
  }

  public void cancel() {
    if (current != null) {
      current.cancel();
      current = null;
    }
  }

  /** A timer that was already running may still submit, and is ignored. */
  void close() {
    cancel();
    closed = true;
  }

  public boolean isBusy() {
    return current != null;
  }

  /** A fault in the user's words. */
  public static String explain(Throwable fault) {
    return Failure.of(fault).diagnostic().message();
  }

  private void deliver(Job job, Runnable outcome) {
    Platform.runLater(
        () -> {
          if (job.equals(current)) {
            current = null;
            outcome.run();
          }
        });
  }
}
