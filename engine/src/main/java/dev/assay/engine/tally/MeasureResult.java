package dev.assay.engine.tally;

import dev.assay.engine.plan.DatasetRule;
import org.jspecify.annotations.Nullable;

/**
 * How a dataset rule fared.
 *
 * @param value a number or a truth value, as text; null where it has none, which fails
 * @param verdict the value against its bounds, in words
 */
public record MeasureResult(
    DatasetRule rule, boolean evaluable, @Nullable String value, boolean passed, String verdict) {}
