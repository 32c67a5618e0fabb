/** Evaluates a whole, correct contract once, and writes nothing. */
@NullMarked
package dev.assay.engine.trial;

import org.jspecify.annotations.NullMarked;
