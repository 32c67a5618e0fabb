/** The only code that writes the user's files: always beside their place, and then by a rename. */
@NullMarked
package dev.assay.engine.write;

import org.jspecify.annotations.NullMarked;
