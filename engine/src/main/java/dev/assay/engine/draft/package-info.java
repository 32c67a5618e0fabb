/** Writes the first contract for a data file. */
@NullMarked
package dev.assay.engine.draft;

import org.jspecify.annotations.NullMarked;
