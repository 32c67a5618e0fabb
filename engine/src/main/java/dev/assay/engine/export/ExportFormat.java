package dev.assay.engine.export;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What an export can be, as told by its file's name. */
public enum ExportFormat {
  PARQUET("parquet"),
  CSV("csv"),
  EXCEL("xlsx"),
  HTML("html?"),
  ODCS("ya?ml"),
  SPARK_SQL("sql");

  private final String extension;

  ExportFormat(String extension) {
    this.extension = extension;
  }

  public boolean holdsRows() {
    return this == PARQUET || this == CSV || this == EXCEL;
  }

  public static ExportFormat of(Path file) {
    return Stream.of(values())
        .filter(format -> file.toString().matches("(?is).*\\." + format.extension))
        .findFirst()
        .orElseThrow(
            () ->
                Failure.contract(
                    "The name "
                        + file.getFileName()
                        + " does not tell what to export. End it in .parquet, .csv or .xlsx for rows, .html for the report, .yaml for ODCS, or .sql for Spark.",
                    Span.NONE));
  }
}
