/**
 * The vocabulary in which keys are defined. One definition gives validation, defaults, completion,
 * the JSON Schema and the reference.
 */
@NullMarked
package dev.assay.engine.shape;

import org.jspecify.annotations.NullMarked;
