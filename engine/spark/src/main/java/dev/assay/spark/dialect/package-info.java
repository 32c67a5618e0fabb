/**
 * Prints DuckDB's SQL in Spark's spelling, with DuckDB's meaning. It works on the bound tree, in
 * which every value has a type and every cast is written out. Whatever is not on one of its lists
 * is {@link dev.assay.spark.dialect.Untranslatable}.
 */
@NullMarked
package dev.assay.spark.dialect;

import org.jspecify.annotations.NullMarked;
