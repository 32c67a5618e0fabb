/** The debugger's controls, and what it shows at a stop. */
@NullMarked
package dev.assay.app.window.debug;

import org.jspecify.annotations.NullMarked;
