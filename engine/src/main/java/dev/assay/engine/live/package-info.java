/** Evaluates a contract while it is being typed. */
@NullMarked
package dev.assay.engine.live;

import org.jspecify.annotations.NullMarked;
