/** Contracts to and from version 3 of the Open Data Contract Standard. */
@NullMarked
package dev.assay.engine.odcs;

import org.jspecify.annotations.NullMarked;
