/** Runs contracts on Spark, through Spark Connect. */
@NullMarked
package dev.assay.spark;

import org.jspecify.annotations.NullMarked;
