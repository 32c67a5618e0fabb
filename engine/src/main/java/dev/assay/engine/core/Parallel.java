package dev.assay.engine.core;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Waits for a network several times at once. */
public final class Parallel {
  private static final int THREADS = 4;

  private Parallel() {}

  /** Returns when all work has ended. After a failure, which it throws, no more is begun. */
  public static <T> void each(List<T> items, Consumer<T> work) {
    if (items.size() <= 1) {
      items.forEach(work);
      return;
    }
    AtomicReference<@Nullable Throwable> failed = new AtomicReference<>();
    try (ExecutorService threads =
        Executors.newFixedThreadPool(THREADS, Thread.ofPlatform().daemon().factory())) {
      for (T item : items) {
        threads.execute(
            () -> {
              try {
                if (failed.get() == null) {
                  work.accept(item);
                }
              } catch (RuntimeException | Error e) {
                failed.compareAndSet(null, e);
              }
            });
      }
    }
    switch (failed.get()) {
      case null -> {}
      case Error error -> throw error;
      case Throwable other -> throw (RuntimeException) other;
    }
  }
}
