package dev.assay.engine.edit;

/** The first contract for a data file: it reads the file, and shows where to go on. */
public final class Draft {
  private Draft() {}

  /** For a contract in the same folder as the file called {@code data}. */
  public static String of(String data, String stem) {
    return """
        source:
          path: %s

        # Rows that fail a rule go to quarantine.
        # Press Ctrl+Space anywhere to see what fits.
        quality:
          row_rules:

        materialization:
          strategy: overwrite
          target_path: %s
        """
        .formatted(Quoting.yaml(data), Quoting.yaml("out/" + stem + ".parquet"));
  }
}
