package dev.assay.engine.core;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Stops the work at hand, with a diagnostic fit for the user and the side that is at fault. */
public final class Failure extends RuntimeException {
  /** Whose fault it is, which decides the exit status. */
  public enum Kind {
    DATA,
    CONTRACT,
    RESOURCE
  }

  private final Kind kind;
  private final transient Diagnostic diagnostic;

  private final transient @Nullable Missing missing;

  public Failure(Kind kind, Diagnostic diagnostic) {
    this(kind, diagnostic, null);
  }

  private Failure(Kind kind, Diagnostic diagnostic, @Nullable Missing missing) {
    super(diagnostic.message());
    this.kind = kind;
    this.diagnostic = diagnostic;
    this.missing = missing;
  }

  public static Failure data(String message, Span span) {
    return new Failure(Kind.DATA, Diagnostic.error(message, span));
  }

  public static Failure contract(String message, Span span) {
    return contract(Diagnostic.error(message, span));
  }

  public static Failure contract(Diagnostic problem) {
    return new Failure(Kind.CONTRACT, problem);
  }

  public static Failure resource(String message, Span span) {
    return new Failure(Kind.RESOURCE, Diagnostic.error(message, span));
  }

  /** {@code attempt} completes "Cannot ...", as in "read orders.csv". */
  public static Failure io(String attempt, IOException cause, Span span) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "there is no such file";
          case AccessDeniedException _ -> "permission is denied";
          case FileAlreadyExistsException taken -> taken.getFile() + " is in the way";
          case FileSystemException other when other.getReason() != null -> other.getReason();
          default -> String.valueOf(cause.getMessage());
        };
    return resource("Cannot " + attempt + ": " + reason + ".", span);
  }

  /** Whatever was thrown, as something to tell the user. */
  public static Failure of(Throwable thrown) {
    return switch (thrown) {
      case Failure failure -> failure;
      case CompletionException wrapped when wrapped.getCause() != null -> of(wrapped.getCause());
      case OutOfMemoryError _ ->
          resource("There is not enough memory. Close other programs or tabs.", Span.NONE);
      default -> {
        // The trace is for whoever turns this logger on. Users get one line.
        System.getLogger("dev.assay").log(System.Logger.Level.DEBUG, "Unexpected failure", thrown);
        yield resource(
            "Something unexpected went wrong: " + thrown.toString().lines().findFirst().orElse(""),
            Span.NONE);
      }
    };
  }

  /** The same failure, knowing that its cause is something that is not there. */
  public Failure forWantOf(Missing.Kind what, String name) {
    return new Failure(kind, diagnostic, new Missing(what, name));
  }

  public Optional<Missing> missing() {
    return Optional.ofNullable(missing);
  }

  public Kind kind() {
    return kind;
  }

  public Diagnostic diagnostic() {
    return diagnostic;
  }
}
