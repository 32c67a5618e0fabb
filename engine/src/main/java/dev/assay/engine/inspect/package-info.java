/**
 * Looks into an evaluated flow for the window: pages of rows, histograms, the story of one row and
 * the debugger's stops. Every call that takes an {@code Inspection} may wait for the database.
 */
@NullMarked
package dev.assay.engine.inspect;

import org.jspecify.annotations.NullMarked;
