package dev.assay.engine.core;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** Keeps other threads and processes out. The system frees it when its process dies. */
public final class Lock implements AutoCloseable {
  // Closing any channel to a file frees the whole process's lock on it, so a second thread must be
  // turned away before it opens one.
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private Lock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Empty where someone else holds it for longer than {@code patience}. */
  public static Optional<Lock> take(Path folder, String name, Duration patience)
      throws IOException {
    Path file = Files.createDirectories(folder).toRealPath().resolve(name);
    long began = System.nanoTime();
    Optional<Lock> lock = attempt(file);
    while (lock.isEmpty() && System.nanoTime() - began < patience.toNanos()) {
      pause();
      lock = attempt(file);
    }
    return lock;
  }

  /** Gives another holder a moment. */
  public static void pause() {
    LockSupport.parkNanos(20_000_000);
  }

  private static Optional<Lock> attempt(Path file) throws IOException {
    if (!HELD.add(file)) {
      return Optional.empty();
    }
    Lock lock = null;
    try {
      FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      try {
        lock = channel.tryLock() == null ? null : new Lock(file, channel);
      } finally {
        if (lock == null) {
          channel.close();
        }
      }
    } finally {
      if (lock == null) {
        HELD.remove(file);
      }
    }
    return Optional.ofNullable(lock);
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException _) {
      // Nothing was written, and the lock goes with the descriptor.
    } finally {
      HELD.remove(file);
    }
  }
}
