package dev.assay.engine.steps;

import dev.assay.engine.shape.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Every transformation there is. */
public final class Steps {
  public static final List<StepKind> ALL =
      List.of(
          Rename.KIND,
          Columns.SELECT,
          Columns.DROP,
          Cast.KIND,
          Texts.TRIM,
          Texts.LOWER,
          Texts.UPPER,
          Texts.SPLIT,
          Coalesce.KIND,
          MapValues.KIND,
          JsonExtract.KIND,
          Filter.KIND,
          Deduplicate.KIND,
          Deduplicate.BY_LATEST,
          Explode.KIND,
          Derive.KIND,
          Bucket.KIND,
          Dates.DIFF,
          Dates.RANGE,
          Joins.LOOKUP,
          Joins.JOIN,
          Rollup.KIND,
          Pivot.KIND,
          Unpivot.KIND,
          SqlStep.KIND);

  /** Stands at the top of a contract, and runs as the last step before the types. */
  public static final StepKind EXTRACTION = Extraction.KIND;

  private Steps() {}

  public static StepKind named(String name) {
    return Stream.concat(ALL.stream(), Stream.of(EXTRACTION))
        .filter(kind -> kind.key().name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** The new names that a step gives, by old name in lower case. */
  public static Map<String, String> renames(StepKind kind, Settings settings) {
    Map<String, String> renames = new HashMap<>();
    if (kind.equals(Rename.KIND)) {
      Rename.pairs(settings)
          .forEach((from, to) -> renames.put(from.text().toLowerCase(Locale.ROOT), to.text()));
    }
    return renames;
  }
}
