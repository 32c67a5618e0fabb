package dev.assay.engine.tally;

import dev.assay.engine.flow.Stop;

/**
 * The rows at a stop.
 *
 * @param quarantined of {@code before}, at this stop
 * @param unreadable at the types, the rows with a value that did not convert
 */
public record StopResult(Stop stop, long before, long after, long quarantined, long unreadable) {}
