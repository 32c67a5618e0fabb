/** A stage's rows, its report and its contract as files for other people. */
@NullMarked
package dev.assay.engine.export;

import org.jspecify.annotations.NullMarked;
