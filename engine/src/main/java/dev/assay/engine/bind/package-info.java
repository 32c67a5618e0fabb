/** Binds a plan to the columns of its data, which gives each stage's flow. */
@NullMarked
package dev.assay.engine.bind;

import org.jspecify.annotations.NullMarked;
