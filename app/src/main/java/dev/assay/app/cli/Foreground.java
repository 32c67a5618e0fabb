package dev.assay.app.cli;

import dev.assay.engine.core.Job;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a job for a terminal: it shows the progress, and Ctrl+C cancels the job and lets it clean
 * up.
 */
final class Foreground {
  private static final Duration CLEAN_UP = Duration.ofSeconds(10);
  private static final long REDRAW_MILLIS = 150;

  private Foreground() {}

  @SuppressWarnings("FutureReturnValueIgnored") // Closing the executor ends the redrawing.
  static <T> T run(Output output, Function<Job, T> work) {
    Job job = new Job();
    CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  job.cancel();
                  ended.completeOnTimeout(null, CLEAN_UP.toSeconds(), TimeUnit.SECONDS).join();
                }));
    try (ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor()) {
      if (output.showsProgress()) {
        timer.scheduleWithFixedDelay(
            () -> output.progress(job.progress()),
            REDRAW_MILLIS,
            REDRAW_MILLIS,
            TimeUnit.MILLISECONDS);
      }
      return work.apply(job);
    } finally {
      output.endProgress();
      ended.complete(null);
    }
  }
}
