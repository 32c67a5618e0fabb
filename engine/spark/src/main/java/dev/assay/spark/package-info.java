/**
 * Evaluates a flow on Spark. Each space is worked out once and stored as Parquet, in a folder that
 * both sides see; counts, queries and writes then read those files.
 */
@NullMarked
package dev.assay.spark;

import org.jspecify.annotations.NullMarked;
