package dev.assay.engine.intake;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Severity;
import java.nio.file.Path;

/** Why the file at hand cannot be read. {@link Intake} adds which file that is. */
final class Unreadable extends RuntimeException {
  private final long line;

  Unreadable(String message, long line) {
    super(message);
    this.line = line;
  }

  Unreadable(String message) {
    this(message, 0);
  }

  Failure in(Path file) {
    String place = file.getFileName() + (line > 0 ? ", line " + line : "");
    String message = "Cannot read " + place + ". " + getMessage();
    return new Failure(
        Failure.Kind.RESOURCE, Diagnostic.inData(Severity.ERROR, message, file, Math.max(1, line)));
  }
}
