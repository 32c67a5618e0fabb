/** The contract language: its keys, and the way from a text to a plan. */
@NullMarked
package dev.assay.engine.language;

import org.jspecify.annotations.NullMarked;
