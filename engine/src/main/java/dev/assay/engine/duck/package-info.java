/** Embedded DuckDB. No other package touches JDBC. */
@NullMarked
package dev.assay.engine.duck;

import org.jspecify.annotations.NullMarked;
