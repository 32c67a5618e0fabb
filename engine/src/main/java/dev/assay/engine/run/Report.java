package dev.assay.engine.run;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What came of a run or a check.
 *
 * @param failure whose fault it was, or null where all went well
 * @param stages in the order run, a failed one included
 */
public record Report(
    @Nullable String runId,
    Failure.@Nullable Kind failure,
    List<Diagnostic> diagnostics,
    List<StageReport> stages) {
  public static Report of(Failure failure) {
    return new Report(null, failure.kind(), List.of(failure.diagnostic()), List.of());
  }

  /** With the gravest of these faults. */
  static Report of(
      @Nullable String runId,
      Set<Failure.Kind> faults,
      List<Diagnostic> diagnostics,
      List<StageReport> stages) {
    Failure.Kind fault =
        Stream.of(Failure.Kind.CONTRACT, Failure.Kind.RESOURCE, Failure.Kind.DATA)
            .filter(faults::contains)
            .findFirst()
            .orElse(null);
    return new Report(runId, fault, diagnostics, stages);
  }

  /** ok, failed where the data is at fault, or error. */
  public String status() {
    return failure == null ? "ok" : failure == Failure.Kind.DATA ? "failed" : "error";
  }

  public Report with(List<Diagnostic> notes) {
    return new Report(
        runId, failure, Stream.concat(notes.stream(), diagnostics.stream()).toList(), stages);
  }
}
