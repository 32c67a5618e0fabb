package dev.assay.app.window;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.logging.Handler;
import java.util.logging.LogRecord;

/**
 * Keeps unexpected faults in a file, as a window has no terminal. It holds where each happened and
 * not its message, which may quote data or a secret.
 */
final class FaultLog extends Handler {
  private static final long MOST_BYTES = 1 << 20;
  private static final int MOST_CAUSES = 8;

  private final Path file;

  FaultLog(Path file) {
    this.file = file;
  }

  @Override
  public synchronized void publish(LogRecord entry) {
    if (entry.getThrown() == null) {
      return;
    }
    StringBuilder text = new StringBuilder(entry.getInstant() + "\n");
    Throwable fault = entry.getThrown();
    for (int i = 0; fault != null && i < MOST_CAUSES; i++, fault = fault.getCause()) {
      text.append(fault.getClass().getName()).append('\n');
      for (StackTraceElement frame : fault.getStackTrace()) {
        text.append("  at ").append(frame).append('\n');
      }
    }
    try {
      Files.createDirectories(file.resolveSibling(""));
      if (file.toFile().length() > MOST_BYTES) {
        Files.delete(file);
      }
      Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException _) {
      // The window has shown the fault already.
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
