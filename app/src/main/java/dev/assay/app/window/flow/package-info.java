/** The strip of a stage's steps and their counts. */
@NullMarked
package dev.assay.app.window.flow;

import org.jspecify.annotations.NullMarked;
