/** The transformations. Each is its keys, an example and what it does to a frame, in one place. */
@NullMarked
package dev.assay.engine.steps;

import org.jspecify.annotations.NullMarked;
