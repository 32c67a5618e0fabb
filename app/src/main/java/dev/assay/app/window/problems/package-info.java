/** The list of what is wrong with the contract or its data. */
@NullMarked
package dev.assay.app.window.problems;

import org.jspecify.annotations.NullMarked;
