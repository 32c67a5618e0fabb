package dev.assay.app.window.model;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** What all tabs share: the settings, and the threads that keep slow work off the FX thread. */
public final class Services implements AutoCloseable {
  private final Home home;
  private final ExecutorService disk =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("assay-disk").daemon().factory());
  private final ExecutorService workers =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("assay-work-", 1).daemon().factory());
  private final Settings settings;

  public Services(Home home) {
    this.home = home;
    settings = new Settings(home.state().resolve("settings.properties"), disk);
  }

  public Home home() {
    return home;
  }

  public Settings settings() {
    return settings;
  }

  public Recovery recovery() {
    return new Recovery(home.state().resolve("recovery"));
  }

  /** One thread for the small files, so that reads and writes keep their order. */
  public Executor disk() {
    return disk;
  }

  public Executor workers() {
    return workers;
  }

  public Lane lane() {
    return new Lane(workers);
  }

  /** Waits for saves, and for cancelled work to remove its scratch files. */
  @Override
  public void close() {
    disk.close();
    workers.shutdown();
    try {
      workers.awaitTermination(5, TimeUnit.SECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
