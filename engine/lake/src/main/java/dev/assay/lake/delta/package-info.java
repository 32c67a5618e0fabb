/** Delta tables, through Delta Kernel. */
@NullMarked
package dev.assay.lake.delta;

import org.jspecify.annotations.NullMarked;
