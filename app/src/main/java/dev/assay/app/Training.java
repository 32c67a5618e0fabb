package dev.assay.app;

import dev.assay.app.window.Workbench;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Uses the window and then the command line, so that a JVM which records an AOT cache meets the
 * classes of both.
 */
public final class Training {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private Training() {}

  public static void main(String[] args) throws InterruptedException {
    // On a thread of its own, since a machine without fonts cannot show even a headless window.
    Thread.ofPlatform().daemon().start(() -> Workbench.rehearse(Path.of(args[0]))).join(PATIENCE);
    Main.main(new String[] {"run", args[0], "--json"});
  }
}
