/** What every other package speaks in: places in a text, diagnostics, failures and jobs. */
@NullMarked
package dev.assay.engine.core;

import org.jspecify.annotations.NullMarked;
