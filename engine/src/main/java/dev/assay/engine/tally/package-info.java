/** A flow's figures: counts, failures by rule, dataset measures and gates. */
@NullMarked
package dev.assay.engine.tally;

import org.jspecify.annotations.NullMarked;
