/** The Tests pane. */
@NullMarked
package dev.assay.app.window.tests;

import org.jspecify.annotations.NullMarked;
