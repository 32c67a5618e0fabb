/** Checks and runs a contract's stages, and commits what they give. */
@NullMarked
package dev.assay.engine.run;

import org.jspecify.annotations.NullMarked;
