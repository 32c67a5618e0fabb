package dev.assay.app.window.model;

import java.nio.file.Path;
import java.util.Optional;

/** Asks the user for a file. */
public interface Picker {
  /** What is being asked for. */
  enum Kind {
    CONTRACT,
    DATA,
    PARQUET,
    CSV,
    EXCEL,
    HTML
  }

  Optional<Path> open(Kind kind);

  Optional<Path> save(Kind kind, Path suggested);
}
