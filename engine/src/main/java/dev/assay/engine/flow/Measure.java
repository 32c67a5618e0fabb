package dev.assay.engine.flow;

import dev.assay.engine.plan.DatasetRule;
import dev.assay.engine.rel.Guard;
import dev.assay.engine.rel.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dataset rule, bound to the good rows.
 *
 * @param query gives its value; null where the value is not a query's, or it cannot be evaluated
 * @param readable find values that the query would pass over as unreadable, which fails the rule
 */
public record Measure(
    DatasetRule rule, @Nullable Query query, List<Guard> readable, boolean evaluable) {}
