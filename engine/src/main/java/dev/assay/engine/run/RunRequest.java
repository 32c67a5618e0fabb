package dev.assay.engine.run;

import dev.assay.engine.bind.Mode;
import dev.assay.engine.language.Selection;
import java.nio.file.Path;

/**
 * A contract to run.
 *
 * @param text what to run, which may not have been saved to {@code contract} yet
 * @param dryRun counts, and writes nothing
 * @param mode a rebuild or a window applies to the chosen stage, and else to those that can be made
 *     again from an earlier one
 */
public record RunRequest(
    Path contract, String text, Selection selection, boolean dryRun, Mode mode) {
  public RunRequest(
      Path contract, String text, Selection selection, boolean dryRun, boolean rebuild) {
    this(contract, text, selection, dryRun, rebuild ? Mode.REBUILD : Mode.NEXT);
  }
}
