/** The story of one row. */
@NullMarked
package dev.assay.app.window.why;

import org.jspecify.annotations.NullMarked;
