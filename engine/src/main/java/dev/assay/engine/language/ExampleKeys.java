package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.COUNT;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Shape;

/** The keys of {@code tests}. They play no part in a run, so no plan holds them. */
final class ExampleKeys {
  private static final Shape ROWS = new Shape.Many(new Shape.Named(Shape.ANYTHING));

  private static final Shape.Block EXPECT =
      Shape.block(
          Key.optional(
              "quarantined_by",
              Shape.TEXTS,
              "Rules that must each quarantine a row. Unless good, quarantined or rows is given, no row may be good."),
          Key.optional("rows", ROWS, "All good rows, in any order, with the columns that matter."),
          Key.optional("good", COUNT, "How many rows pass."),
          Key.optional("quarantined", COUNT, "How many rows are quarantined."),
          Key.optional("deduplicated", COUNT, "How many rows are dropped as duplicates."),
          Key.optional("filtered", COUNT, "How many rows a filter leaves out."));

  static final Key TESTS =
      Key.optional(
          "tests",
          new Shape.Many(
              Shape.block(
                  Key.required("name", TEXT, "What the test shows."),
                  Key.optional("stage", TEXT, "The stage to run, if not default or else the last."),
                  Key.required(
                      "rows",
                      ROWS,
                      "Rows as the source would deliver them. A column that is left out is empty."),
                  Key.required("expect", EXPECT, "What must become of them."),
                  Key.note("description", "For people."))),
          "Example rows and what should become of them. They play no part in a run.");

  private ExampleKeys() {}
}
