/** Runs a contract's Python script or notebook in a child process. */
@NullMarked
package dev.assay.engine.script;

import org.jspecify.annotations.NullMarked;
