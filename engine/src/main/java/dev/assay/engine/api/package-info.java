/** The engine as a library. The other packages may change from one release to the next. */
@NullMarked
package dev.assay.engine.api;

import org.jspecify.annotations.NullMarked;
