package dev.assay.engine.plan;

import dev.assay.engine.core.Span;
import dev.assay.engine.shape.Settings;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A transformation as written.
 *
 * @param kind its key, such as {@code deduplicate}
 * @param valid false where a diagnostic says what is wrong with it
 * @param renames new names by old name in lower case, through which earlier steps find a column's
 *     declared type
 * @param script set where the step runs one
 */
public record Step(
    String kind,
    Phase phase,
    Settings settings,
    Span span,
    boolean valid,
    Map<String, String> renames,
    @Nullable Script script) {
  public Step(
      String kind,
      Phase phase,
      Settings settings,
      Span span,
      boolean valid,
      Map<String, String> renames) {
    this(kind, phase, settings, span, valid, renames, null);
  }

  /** The same step, to be passed over. */
  public Step leftOut() {
    return new Step(kind, phase, settings, span, false, renames);
  }
}
