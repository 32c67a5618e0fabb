/** S3 buckets, through the AWS SDK. */
@NullMarked
package dev.assay.lake.s3;

import org.jspecify.annotations.NullMarked;
