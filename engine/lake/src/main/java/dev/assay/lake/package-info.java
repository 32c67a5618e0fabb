/** Delta Lake tables and S3 buckets, as sources and targets. */
@NullMarked
package dev.assay.lake;

import org.jspecify.annotations.NullMarked;
