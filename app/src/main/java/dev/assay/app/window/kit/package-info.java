/** The look, and the small controls that all panes share. */
@NullMarked
package dev.assay.app.window.kit;

import org.jspecify.annotations.NullMarked;
