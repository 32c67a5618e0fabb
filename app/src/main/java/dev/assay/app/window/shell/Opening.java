package dev.assay.app.window.shell;

import dev.assay.app.window.model.TextFile;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.draft.Draft;
import dev.assay.engine.odcs.OdcsImport;
import dev.assay.engine.odcs.Translation;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A contract that is ready for a tab: read from its file, or drafted for {@code data}. */
record Opening(Path contract, TextFile content, boolean onDisk, Optional<String> data) {
  static Opening of(Path file, Job job) {
    String name = String.valueOf(file.getFileName());
    if (name.toLowerCase(Locale.ROOT).matches(".*\\.ya?ml") && !OdcsImport.recognises(file)) {
      return new Opening(file, TextFile.read(file), true, Optional.empty());
    }
    if (!Files.exists(file)) {
      throw Failure.io("read " + file, new NoSuchFileException(name), Span.NONE);
    }
    String stem = Draft.stem(file);
    Path contract = file.resolveSibling(stem + ".yaml");
    for (int number = 2; Files.exists(contract); number++) {
      contract = file.resolveSibling(stem + "-" + number + ".yaml");
    }
    return new Opening(contract, TextFile.of(draft(file, contract, job)), false, Optional.of(name));
  }

  private static String draft(Path file, Path contract, Job job) {
    Optional<Translation> imported = OdcsImport.of(file, contract);
    Draft draft = new Draft(file, contract, Map.of());
    try {
      return imported.map(Translation::text).orElseGet(() -> draft.fromFirstRows(job));
    } catch (Failure _) {
      // The tab shows the same fault, beside the options that can mend it.
      return draft.bare();
    }
  }

  /** For recovered text, whose file may be gone or never have been saved. */
  static Opening recovered(Path contract) {
    try {
      return new Opening(contract, TextFile.read(contract), true, Optional.empty());
    } catch (Failure _) {
      return new Opening(contract, TextFile.of(""), false, Optional.empty());
    }
  }
}
