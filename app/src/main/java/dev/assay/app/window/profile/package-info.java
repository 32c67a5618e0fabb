/** The Profile pane. */
@NullMarked
package dev.assay.app.window.profile;

import org.jspecify.annotations.NullMarked;
