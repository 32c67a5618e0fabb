package dev.assay.engine.tally;

import dev.assay.engine.flow.Check;
import dev.assay.engine.plan.Label;
import java.util.List;

/**
 * How a row rule fared.
 *
 * @param checks the points at which it was judged; nearly always one
 * @param evaluable false where it could not be judged, so that its figures mean nothing
 * @param only the failing rows that no other rule quarantines
 */
public record RuleResult(
    Label label, List<Check> checks, boolean evaluable, long failed, long only) {}
