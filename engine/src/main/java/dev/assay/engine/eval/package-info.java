/**
 * Evaluates descriptions of rows on DuckDB, and keeps what may be asked for again. It writes only
 * scratch.
 */
@NullMarked
package dev.assay.engine.eval;

import org.jspecify.annotations.NullMarked;
