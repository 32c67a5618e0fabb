/** The contract's types, and the one strict conversion into them. */
@NullMarked
package dev.assay.engine.types;

import org.jspecify.annotations.NullMarked;
