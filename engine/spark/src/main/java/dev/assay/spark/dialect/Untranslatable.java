package dev.assay.spark.dialect;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;

/** SQL that would not mean the same on Spark. The message names the part, as a noun. */
public final class Untranslatable extends RuntimeException {
  public Untranslatable(String what) {
    super(what);
  }

  public Failure at(Span span) {
    return Failure.contract(
        "Assay cannot give "
            + getMessage()
            + " the same meaning on Spark. Write this another way, or run it on DuckDB.",
        span);
  }
}
