/** Two contracts, held against the same data. */
@NullMarked
package dev.assay.engine.diff;

import org.jspecify.annotations.NullMarked;
