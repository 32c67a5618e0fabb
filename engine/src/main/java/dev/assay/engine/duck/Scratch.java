package dev.assay.engine.duck;

import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Lock;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A private folder for rows. It goes when it is closed or the program is told to end, and after a
 * crash with the next start.
 */
final class Scratch implements AutoCloseable {
  private static final String PREFIX = "assay-rows-";
  private static final String LOCK = "lock";

  /** A folder is made a moment before it is locked. */
  private static final Duration YOUNG = Duration.ofMinutes(1);

  private static final Set<Scratch> OPEN = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(Scratch::close)));
    Thread.ofPlatform().daemon().start(() -> sweep(Path.of(System.getProperty("java.io.tmpdir"))));
  }

  final Path folder = Files.createTempDirectory(PREFIX);
  private final Lock lock = Lock.take(folder, LOCK, Duration.ZERO).orElseThrow();

  Scratch() throws IOException {
    OPEN.add(this);
  }

  /** Removes the folders that no process holds. */
  static void sweep(Path temporary) {
    for (File left :
        requireNonNullElse(
            temporary.toFile().listFiles((_, name) -> name.startsWith(PREFIX)), new File[0])) {
      try {
        Path folder = left.toPath();
        if (!Files.isSymbolicLink(folder)
            && Files.getLastModifiedTime(folder.resolve(LOCK))
                .toInstant()
                .plus(YOUNG)
                .isBefore(Instant.now())) {
          Lock.take(folder, LOCK, Duration.ZERO)
              .ifPresent(
                  free -> {
                    free.close();
                    Folders.discard(folder);
                  });
        }
      } catch (IOException _) {
        // It is another user's, or has just gone.
      }
    }
  }

  @Override
  public void close() {
    OPEN.remove(this);
    lock.close();
    Folders.discard(folder);
  }
}
