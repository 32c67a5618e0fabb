package dev.assay.spark;

import dev.assay.engine.core.Span;
import dev.assay.engine.intake.Batch;
import dev.assay.spark.dialect.Relation;
import java.util.List;
import java.util.OptionalLong;

/** Where worked-out rows are kept: in files while a run lasts, or in the views of a script. */
interface Storage {
  /**
   * Rows that stay as they are.
   *
   * @param from has the columns, and a number that rises with the rows' order
   * @param rows empty where nothing is evaluated; otherwise the numbers run from 0 without a gap
   */
  record Stored(String from, OptionalLong rows) {}

  Relation read(Batch batch);

  void run(String statement);

  /** {@code names} are for the columns, and {@code id} is for the number. */
  Stored store(Relation rows, List<String> names, String id, Span blame);
}
