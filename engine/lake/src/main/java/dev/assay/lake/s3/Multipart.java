package dev.assay.lake.s3;

import dev.assay.engine.core.Job;
import dev.assay.engine.core.Parallel;
import dev.assay.engine.storage.Bucket;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/** Makes a large object from parts, each of which is sent, and sent again, by itself. */
record Multipart(S3Client client, String bucket) {
  static final long PART = 8 << 20;
  private static final int MOST_PARTS = 10_000;

  private record Part(String upload, int number, long start, int length) {}

  String upload(Path file, long size, String key, Job job) {
    return assemble(
        key,
        size,
        part -> {
          job.check();
          return client
              .uploadPart(
                  request ->
                      request.bucket(bucket).key(key).uploadId(part.upload).partNumber(part.number),
                  bytes(file, part))
              .eTag();
        });
  }

  String copy(Bucket.Stored from, String key) {
    return assemble(
        key,
        from.size(),
        part ->
            client
                .uploadPartCopy(
                    request ->
                        request
                            .sourceBucket(bucket)
                            .sourceKey(from.key())
                            .copySourceRange(
                                "bytes=" + part.start + "-" + (part.start + part.length - 1))
                            .destinationBucket(bucket)
                            .destinationKey(key)
                            .uploadId(part.upload)
                            .partNumber(part.number))
                .copyPartResult()
                .eTag());
  }

  private String assemble(String key, long size, Function<Part, String> send) {
    String upload =
        client.createMultipartUpload(request -> request.bucket(bucket).key(key)).uploadId();
    try {
      long each = Math.max(PART, Math.ceilDiv(size, MOST_PARTS));
      List<Part> parts = new ArrayList<>();
      for (long start = 0; start < size; start += each) {
        parts.add(new Part(upload, parts.size() + 1, start, (int) Math.min(each, size - start)));
      }
      CompletedPart[] sent = new CompletedPart[parts.size()];
      Parallel.each(
          parts,
          part ->
              sent[part.number - 1] =
                  CompletedPart.builder().partNumber(part.number).eTag(send.apply(part)).build());
      return client
          .completeMultipartUpload(
              request ->
                  request
                      .bucket(bucket)
                      .key(key)
                      .uploadId(upload)
                      .multipartUpload(whole -> whole.parts(sent)))
          .eTag();
    } catch (RuntimeException e) {
      try {
        // Its parts would be stored, and paid for, unseen.
        client.abortMultipartUpload(request -> request.bucket(bucket).key(key).uploadId(upload));
      } catch (SdkException | UncheckedIOException also) {
        e.addSuppressed(also);
      }
      throw e;
    }
  }

  private static RequestBody bytes(Path file, Part part) {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] bytes = new byte[part.length];
      in.seek(part.start);
      in.readFully(bytes);
      return RequestBody.fromBytes(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
