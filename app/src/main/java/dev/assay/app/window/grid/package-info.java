/** The rows. Only those in view exist as nodes, however many the file has. */
@NullMarked
package dev.assay.app.window.grid;

import org.jspecify.annotations.NullMarked;
