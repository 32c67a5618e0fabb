/** The program: a command line and a window, both thin clients of the engine. */
@NullMarked
package dev.assay.app;

import org.jspecify.annotations.NullMarked;
