/** Contract SQL: parsed, confined to the stage's rows, and given the types that it needs. */
@NullMarked
package dev.assay.engine.expr;

import org.jspecify.annotations.NullMarked;
