/** The state that the panes show and change. It holds no controls and lives on the FX thread. */
@NullMarked
package dev.assay.app.window.model;

import org.jspecify.annotations.NullMarked;
