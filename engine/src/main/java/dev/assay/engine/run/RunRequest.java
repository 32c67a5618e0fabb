package dev.assay.engine.run;

import dev.assay.engine.language.Selection;
import java.nio.file.Path;

/**
 * A contract to run.
 *
 * @param text what to run, which may not have been saved to {@code contract} yet
 * @param dryRun counts, and writes nothing
 * @param rebuild replaces targets that can be made again from an earlier stage's, and that of a
 *     chosen stage
 */
public record RunRequest(
    Path contract, String text, Selection selection, boolean dryRun, boolean rebuild) {}
