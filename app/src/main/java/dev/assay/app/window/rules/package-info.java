/** The list of a stage's rules, with what each of them stops. */
@NullMarked
package dev.assay.app.window.rules;

import org.jspecify.annotations.NullMarked;
