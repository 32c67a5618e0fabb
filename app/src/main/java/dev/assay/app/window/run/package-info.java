/** Running the contract, and exporting rows: all that writes the user's data files. */
@NullMarked
package dev.assay.app.window.run;

import org.jspecify.annotations.NullMarked;
