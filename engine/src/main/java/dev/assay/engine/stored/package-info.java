/** What a commit stores, as tables. Nothing here writes. */
@NullMarked
package dev.assay.engine.stored;

import org.jspecify.annotations.NullMarked;
