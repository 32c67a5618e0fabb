package dev.assay.app.cli;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Span;
import dev.assay.engine.odcs.Translation;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.StageReport;
import java.util.List;
import java.util.stream.Stream;

/** Reports of commands that succeeded, with what the user should still know. */
final class Warnings {
  static final Report NONE = of(Stream.empty());

  private Warnings() {}

  static Report of(Stream<String> warnings, StageReport... stages) {
    return new Report(
        null,
        null,
        warnings.map(warning -> Diagnostic.warning(warning, Span.NONE)).toList(),
        List.of(stages));
  }

  /** What did not carry over to or from ODCS. */
  static Report of(Translation translation) {
    return of(translation.losses().stream().map(loss -> "Not carried over: " + loss + "."));
  }
}
