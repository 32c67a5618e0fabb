package dev.assay.engine.core;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** One piece of background work, which any thread may watch or cancel. */
public final class Job {
  /** A call into a library, which cannot look at the job itself. */
  public interface Call {
    void interrupt();

    /** From 0 to 1, or negative while unknown. */
    double fraction();
  }

  /** What the job is doing, and how much of that is done: from 0 to 1, negative while unknown. */
  public record Progress(String activity, double fraction) {}

  private final Set<Call> calls = ConcurrentHashMap.newKeySet();
  private volatile Progress progress = new Progress("", -1);
  private volatile boolean cancelled;

  /** Returns at once; the work ends with {@link Cancelled}. */
  public void cancel() {
    cancelled = true;
    Thread.startVirtualThread(this::interruptCalls);
  }

  public boolean isCancelled() {
    return cancelled;
  }

  /** Long loops call this now and then. */
  public void check() {
    if (cancelled) {
      throw new Cancelled();
    }
  }

  public void begin(String activity) {
    check();
    progress = new Progress(activity, -1);
  }

  public void advance(double fraction) {
    check();
    progress = new Progress(progress.activity(), fraction);
  }

  public Progress progress() {
    Progress own = progress;
    double fraction = calls.stream().mapToDouble(Call::fraction).max().orElse(-1);
    return fraction < 0 ? own : new Progress(own.activity(), fraction);
  }

  public <T> T during(Call call, Supplier<T> work) {
    calls.add(call);
    try {
      check();
      return work.get();
    } finally {
      calls.remove(call);
    }
  }

  // DuckDB loses an interrupt that arrives just as a query starts, so it is repeated.
  private void interruptCalls() {
    while (!calls.isEmpty()) {
      calls.forEach(Call::interrupt);
      LockSupport.parkNanos(2_000_000);
    }
  }
}
