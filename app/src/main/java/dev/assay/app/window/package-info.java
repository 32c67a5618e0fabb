/** The workbench. Each pane is a package of its own that knows only the model and the kit. */
@NullMarked
package dev.assay.app.window;

import org.jspecify.annotations.NullMarked;
