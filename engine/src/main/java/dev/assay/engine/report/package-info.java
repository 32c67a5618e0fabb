/** The HTML report. */
@NullMarked
package dev.assay.engine.report;

import org.jspecify.annotations.NullMarked;
