/** The Runs pane. */
@NullMarked
package dev.assay.app.window.history;

import org.jspecify.annotations.NullMarked;
