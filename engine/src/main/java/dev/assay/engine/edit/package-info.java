/** Helps to write a contract: completion, help and small edits that keep comments and layout. */
@NullMarked
package dev.assay.engine.edit;

import org.jspecify.annotations.NullMarked;
