/** Where files lie, on a disk or in a bucket, and what the lake connector does for the engine. */
@NullMarked
package dev.assay.engine.storage;

import org.jspecify.annotations.NullMarked;
