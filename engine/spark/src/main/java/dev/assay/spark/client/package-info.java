/** Sends SQL to a Spark Connect server. */
@NullMarked
package dev.assay.spark.client;

import org.jspecify.annotations.NullMarked;
