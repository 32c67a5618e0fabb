package dev.assay.engine.run;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Severity;
import dev.assay.engine.intake.SourceFile;
import dev.assay.engine.ledger.Ledger;
import dev.assay.engine.ledger.Verification;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Holds a Delta table's latest version against what Assay's commits left in it. */
final class DeltaAudit {
  private DeltaAudit() {}

  /** Other programs may add to a table. Rows that they took out are no longer intact. */
  static List<Diagnostic> of(Ledger ledger, List<SourceFile> files) {
    Set<String> recorded = new TreeSet<>(ledger.ownFiles(ledger.recorded()));
    List<Diagnostic> found = new ArrayList<>();
    List<Path> foreign = new ArrayList<>();
    for (SourceFile file : files) {
      SourceFile.Part part = requireNonNull(file.part());
      if (recorded.remove(ledger.nameOf(file.path()))) {
        if (part.file().vector() != null) {
          found.add(Verification.problem(file.path(), "had rows deleted by another program"));
        }
      } else if (!part.isPlaceholder()) {
        foreign.add(file.path());
      }
    }
    recorded.stream()
        .map(ledger::pathOf)
        .filter(ledger.volume()::exists)
        .forEach(
            file ->
                found.add(
                    Verification.problem(file, "was taken out of the table by another program")));
    if (!foreign.isEmpty()) {
      found.add(
          Diagnostic.inData(
              Severity.WARNING,
              "No run on record wrote %d of the table's files, such as %s, so they are not checked."
                  .formatted(foreign.size(), foreign.getFirst().getFileName()),
              foreign.getFirst(),
              1));
    }
    return found;
  }
}
