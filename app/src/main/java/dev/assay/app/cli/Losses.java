package dev.assay.app.cli;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Span;
import dev.assay.engine.odcs.Translation;
import dev.assay.engine.run.Report;
import java.util.List;

/** What did not carry over to or from ODCS, as warnings. */
final class Losses {
  private Losses() {}

  static Report of(Translation translation) {
    return new Report(
        null,
        null,
        translation.losses().stream()
            .map(loss -> Diagnostic.warning("Not carried over: " + loss + ".", Span.NONE))
            .toList(),
        List.of());
  }
}
