package dev.assay.app.window.shell;

import dev.assay.app.window.model.TextFile;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.edit.Draft;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;

/** A contract that is ready for a tab: read from its file, or drafted for a data file. */
record Opening(Path contract, TextFile content, boolean onDisk) {
  static Opening of(Path file) {
    String name = String.valueOf(file.getFileName());
    if (name.toLowerCase(Locale.ROOT).matches(".*\\.ya?ml")) {
      return new Opening(file, TextFile.read(file), true);
    }
    if (!Files.exists(file)) {
      throw Failure.io("read " + file, new NoSuchFileException(name), Span.NONE);
    }
    String stem = name.replaceFirst("(?i)(?<=.)(\\.\\w+)?(\\.gz)?$", "");
    Path contract = file.resolveSibling(stem + ".yaml");
    for (int number = 2; Files.exists(contract); number++) {
      contract = file.resolveSibling(stem + "-" + number + ".yaml");
    }
    return new Opening(contract, TextFile.of(Draft.of(name, stem)), false);
  }

  /** For recovered text, whose file may be gone or never have been saved. */
  static Opening recovered(Path contract) {
    try {
      return new Opening(contract, TextFile.read(contract), true);
    } catch (Failure _) {
      return new Opening(contract, TextFile.of(""), false);
    }
  }
}
