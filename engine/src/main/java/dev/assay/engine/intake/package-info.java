/** Turns files into rows that DuckDB can select, and accounts for every record on the way. */
@NullMarked
package dev.assay.engine.intake;

import org.jspecify.annotations.NullMarked;
