/** Chooses the files and rows of a source that a target has not loaded yet. */
@NullMarked
package dev.assay.engine.increment;

import org.jspecify.annotations.NullMarked;
