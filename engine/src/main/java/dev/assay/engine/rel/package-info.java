/**
 * Rows and tables as descriptions. Each has a key that is a hash of how it is made, so whoever
 * evaluates them can cache by key. Nothing here holds or reads a row.
 */
@NullMarked
package dev.assay.engine.rel;

import org.jspecify.annotations.NullMarked;
