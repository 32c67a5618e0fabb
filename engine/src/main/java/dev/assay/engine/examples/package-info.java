/** A contract's own tests: example rows, and what must become of them. */
@NullMarked
package dev.assay.engine.examples;

import org.jspecify.annotations.NullMarked;
