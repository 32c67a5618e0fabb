/** The contract's text, with the results written into it. */
@NullMarked
package dev.assay.app.window.editor;

import org.jspecify.annotations.NullMarked;
