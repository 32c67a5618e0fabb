/** The bars above and below a tab's panes: what is being previewed, and how exact it is. */
@NullMarked
package dev.assay.app.window.status;

import org.jspecify.annotations.NullMarked;
