package dev.assay.engine.core;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Something to tell the user, and where.
 *
 * @param file the data file that {@code span} lies in, or null for the contract itself
 */
public record Diagnostic(
    Severity severity, String message, @Nullable Path file, Span span, @Nullable Fix fix) {

  public static Diagnostic error(String message, Span span) {
    return new Diagnostic(Severity.ERROR, message, null, span, null);
  }

  public static Diagnostic warning(String message, Span span) {
    return new Diagnostic(Severity.WARNING, message, null, span, null);
  }

  public static Diagnostic inData(Severity severity, String message, Path file, long line) {
    return new Diagnostic(severity, message, file, Span.atLine(line), null);
  }

  public Diagnostic withMessage(String other) {
    return new Diagnostic(severity, other, file, span, fix);
  }

  public Diagnostic withFix(Fix offered) {
    return new Diagnostic(severity, message, file, span, offered);
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }
}
