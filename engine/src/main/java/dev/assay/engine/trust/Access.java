package dev.assay.engine.trust;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Keys;
import dev.assay.engine.core.Span;

/**
 * Something that a contract would do beyond reading local files.
 *
 * @param subject completes "connect to" or "run", and holds no secret
 * @param key changes with everything that would need a new consent
 */
public record Access(Kind kind, String subject, String key, Span span) {
  /** What is done. */
  public enum Kind {
    CONNECTION,
    SCRIPT
  }

  /** {@code subject} names the server, and the variables whose values it would be given. */
  public static Access connection(String subject, Span span) {
    return new Access(Kind.CONNECTION, subject, Keys.of(Kind.CONNECTION, subject), span);
  }

  /** {@code identity} is whatever else decides what would run. */
  public static Access script(String subject, String identity, Span span) {
    return new Access(Kind.SCRIPT, subject, Keys.of(Kind.SCRIPT, subject, identity), span);
  }

  /** As in "connect to the bucket sales". */
  public String deed() {
    return (kind == Kind.CONNECTION ? "connect to " : "run ") + subject;
  }

  public Diagnostic withheld() {
    return Diagnostic.error("Assay will not " + deed() + " until you agree.", span);
  }
}
