package dev.assay.engine.storage;

import dev.assay.engine.core.Job;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The objects of one S3 bucket. An exception's message is fit for the user. */
public interface Bucket {
  /** How a bucket is reached. {@code endpoint} is null for Amazon's own. */
  record Address(
      String name,
      @Nullable URI endpoint,
      String region,
      String keyId,
      String secret,
      @Nullable String token) {
    @Override
    public String toString() {
      return "the bucket " + name + (endpoint == null ? " in " + region : " at " + endpoint);
    }
  }

  /** {@code tag} is the object's ETag. */
  record Stored(String key, long size, Instant modified, String tag) {}

  Optional<Stored> find(String key) throws IOException;

  /** With {@code deep}, also the keys that have a slash after the prefix. */
  List<Stored> list(String prefix, boolean deep) throws IOException;

  boolean hasAny(String prefix) throws IOException;

  Optional<byte[]> read(String key) throws IOException;

  /** Fails where the object no longer has the tag, unless that is null. */
  Stored download(String key, @Nullable String tag, Path file, Job job) throws IOException;

  /** Gives the new object's tag. */
  String upload(Path file, String key, Job job) throws IOException;

  /** False where the key is taken. Of any number of callers, one succeeds. */
  boolean create(String key, byte[] content) throws IOException;

  /** Gives the copy's tag. */
  String copy(Stored from, String key) throws IOException;

  void delete(String key) throws IOException;
}
