/** Tells people of a run's events. A message holds names and counts, and never a value of a row. */
@NullMarked
package dev.assay.engine.notify;

import org.jspecify.annotations.NullMarked;
