/** Builds the installers. Nothing here is shipped. */
@NullMarked
package dev.assay.installers;

import org.jspecify.annotations.NullMarked;
