package dev.assay.engine.intake;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Severity;
import java.nio.file.Path;
import java.util.Map;

/** Why the file at hand cannot be read. {@link Intake} adds which file that is. */
public final class Unreadable extends RuntimeException {
  private final long line;
  private final transient Map<String, String> options;

  /** {@code options} are those of the source with which the file is likely to be read. */
  Unreadable(String message, long line, Map<String, String> options) {
    super(message);
    this.line = line;
    this.options = options;
  }

  Unreadable(String message, long line) {
    this(message, line, Map.of());
  }

  Unreadable(String message) {
    this(message, 0);
  }

  /** The options that are likely to mend a failure; none where that is not known. */
  public static Map<String, String> optionsFor(Failure failure) {
    return failure.getCause() instanceof Unreadable cause ? cause.options : Map.of();
  }

  Failure in(Path file) {
    String place = file.getFileName() + (line > 0 ? ", line " + line : "");
    String message = "Cannot read " + place + ". " + getMessage();
    Failure failure =
        new Failure(
            Failure.Kind.RESOURCE,
            Diagnostic.inData(Severity.ERROR, message, file, Math.max(1, line)));
    failure.initCause(this);
    return failure;
  }
}
