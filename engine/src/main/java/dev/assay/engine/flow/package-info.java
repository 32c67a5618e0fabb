/** A stage bound to its source's columns: every step, check and output as a description of rows. */
@NullMarked
package dev.assay.engine.flow;

import org.jspecify.annotations.NullMarked;
