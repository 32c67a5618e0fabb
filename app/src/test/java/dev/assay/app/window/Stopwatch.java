package dev.assay.app.window;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Scene;

/** Times what the window does, from an input to the frame that shows its result. */
final class Stopwatch implements AutoCloseable {
  /** In milliseconds: on the clock, and of the FX thread's own work. */
  record Lap(double elapsed, double worked) {}

  private record Wait(
      BooleanSupplier shown, long began, long workedBefore, CompletableFuture<Lap> lap) {}

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final List<Wait> waits = new ArrayList<>();
  private final Map<String, List<Double>> laps = new LinkedHashMap<>();
  private final Thread pinger = Thread.ofPlatform().daemon().unstarted(this::ping);
  private final List<Lap> holds = Collections.synchronizedList(new ArrayList<>());
  private long workedAtPing;

  /** On the FX thread. */
  Stopwatch(Scene scene) {
    scene.addPostLayoutPulseListener(() -> waits.removeIf(Stopwatch::ends));
  }

  /** Gives an input, and then for each result the time until a frame is laid out that shows it. */
  List<Lap> time(Runnable input, BooleanSupplier... results) {
    List<CompletableFuture<Lap>> ends =
        Stream.of(results).map(_ -> new CompletableFuture<Lap>()).toList();
    Platform.runLater(
        () -> {
          for (int i = 0; i < results.length; i++) {
            waits.add(
                new Wait(
                    results[i], System.nanoTime(), THREADS.getCurrentThreadCpuTime(), ends.get(i)));
          }
          input.run();
          Platform.requestNextPulse();
        });
    return ends.stream().map(end -> end.orTimeout(90, TimeUnit.SECONDS).join()).toList();
  }

  void note(String what, double millis) {
    laps.computeIfAbsent(what, _ -> new ArrayList<>()).add(millis);
  }

  /** From now on, measures how long the FX thread keeps a new task waiting. */
  void watchTheFxThread() {
    pinger.start();
  }

  void stopWatching() {
    pinger.interrupt();
  }

  @Override
  public void close() {
    for (Lap hold : List.copyOf(holds)) {
      note("FX thread held, by its own work", hold.worked);
      note("FX thread held, on the clock", hold.elapsed);
    }
    System.out.printf("%-44s %8s %8s %8s %7s%n", "milliseconds", "median", "95%", "worst", "times");
    laps.forEach(
        (what, all) -> {
          List<Double> sorted = all.stream().sorted().toList();
          System.out.printf(
              Locale.ROOT,
              "%-44s %8.1f %8.1f %8.1f %7d%n",
              what,
              sorted.get(all.size() / 2),
              sorted.get((int) (all.size() * 0.95)),
              sorted.getLast(),
              all.size());
        });
  }

  private static boolean ends(Wait wait) {
    return wait.shown.getAsBoolean()
        && wait.lap.complete(
            new Lap(
                (System.nanoTime() - wait.began) / 1e6,
                (THREADS.getCurrentThreadCpuTime() - wait.workedBefore) / 1e6));
  }

  private void ping() {
    while (!Thread.currentThread().isInterrupted()) {
      long sent = System.nanoTime();
      CompletableFuture.runAsync(
              () -> {
                long worked = THREADS.getCurrentThreadCpuTime();
                if (workedAtPing > 0) {
                  holds.add(
                      new Lap((System.nanoTime() - sent) / 1e6, (worked - workedAtPing) / 1e6));
                }
                workedAtPing = worked;
              },
              Platform::runLater)
          .join();
      LockSupport.parkNanos(3_000_000);
    }
  }
}
