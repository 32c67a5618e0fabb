package dev.assay.lake.s3;

import dev.assay.engine.core.Job;
import dev.assay.engine.storage.Bucket;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A bucket, reached with the given keys and with nothing that the SDK would look up by itself. */
public final class S3Bucket implements Bucket {
  private static final int ATTEMPTS = 4;
  private static final int RACE = 409;
  private static final int TAKEN = 412;

  private final Address address;
  private final String name;
  private final S3Client client;
  private final Multipart multipart;

  private S3Bucket(Address address, S3Client client) {
    this.address = address;
    this.client = client;
    name = address.name();
    multipart = new Multipart(client, name);
  }

  public static Bucket connect(Address address) {
    String token = address.token();
    S3ClientBuilder builder =
        S3Client.builder()
            .region(Region.of(address.region()))
            .credentialsProvider(
                StaticCredentialsProvider.create(
                    token == null
                        ? AwsBasicCredentials.create(address.keyId(), address.secret())
                        : AwsSessionCredentials.create(address.keyId(), address.secret(), token)))
            // The mode "auto" would ask the instance metadata service.
            .defaultsMode(DefaultsMode.STANDARD)
            // Servers other than Amazon's refuse the newer checksums.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
            .httpClientBuilder(
                UrlConnectionHttpClient.builder()
                    .connectionTimeout(Duration.ofSeconds(4))
                    .socketTimeout(Duration.ofSeconds(20)))
            .overrideConfiguration(
                settings ->
                    settings
                        .defaultProfileFile(ProfileFile.aggregator().build())
                        .retryStrategy(
                            AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(ATTEMPTS)
                                .circuitBreakerEnabled(false)
                                .build()));
    if (address.endpoint() != null) {
      builder.endpointOverride(address.endpoint()).forcePathStyle(true);
    }
    return new S3Bucket(address, builder.build());
  }

  @Override
  public Optional<Stored> find(String key) throws IOException {
    return unlessMissing(
        () -> {
          HeadObjectResponse found = client.headObject(request -> request.bucket(name).key(key));
          // Some servers answer for a folder too.
          return found.eTag() == null
              ? null
              : new Stored(key, found.contentLength(), found.lastModified(), found.eTag());
        });
  }

  @Override
  public List<Stored> list(String prefix, boolean deep) throws IOException {
    return send(
        () ->
            client
                .listObjectsV2Paginator(
                    request -> request.bucket(name).prefix(prefix).delimiter(deep ? null : "/"))
                .contents()
                .stream()
                .map(
                    object ->
                        new Stored(
                            object.key(), object.size(), object.lastModified(), object.eTag()))
                .toList());
  }

  @Override
  public boolean hasAny(String prefix) throws IOException {
    return send(
        () ->
            client
                .listObjectsV2Paginator(request -> request.bucket(name).prefix(prefix).maxKeys(1))
                .contents()
                .iterator()
                .hasNext());
  }

  @Override
  public Optional<byte[]> read(String key) throws IOException {
    return unlessMissing(
        () ->
            client.getObject(
                request -> request.bucket(name).key(key),
                (response, body) -> {
                  ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                  receive(response, body, bytes, new Job());
                  return bytes.toByteArray();
                }));
  }

  @Override
  public Stored download(String key, @Nullable String tag, Path file, Job job) throws IOException {
    try {
      return send(
          () ->
              client.getObject(
                  request -> request.bucket(name).key(key).ifMatch(tag),
                  (response, body) -> {
                    try (OutputStream out = Files.newOutputStream(file)) {
                      receive(response, body, out, job);
                    } finally {
                      if (job.isCancelled()) {
                        body.abort();
                      }
                    }
                    return new Stored(
                        key, response.contentLength(), response.lastModified(), response.eTag());
                  }));
    } finally {
      job.check();
    }
  }

  @Override
  public String upload(Path file, String key, Job job) throws IOException {
    long size = Files.size(file);
    return send(
        () ->
            size > Multipart.PART
                ? multipart.upload(file, size, key, job)
                : client
                    .putObject(request -> request.bucket(name).key(key), RequestBody.fromFile(file))
                    .eTag());
  }

  @Override
  public boolean create(String key, byte[] content) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        client.putObject(
            request -> request.bucket(name).key(key).ifNoneMatch("*"),
            RequestBody.fromBytes(content));
        return true;
      } catch (SdkException | UncheckedIOException e) {
        int status = e instanceof S3Exception refusal ? refusal.statusCode() : 0;
        if (status == TAKEN) {
          return false;
        }
        // While two such requests are under way, Amazon asks one of them to come again.
        if (status != RACE || attempt == ATTEMPTS) {
          throw Faults.explain(e, address);
        }
      }
    }
  }

  @Override
  public String copy(Stored from, String key) throws IOException {
    return send(
        () ->
            from.size() > Multipart.PART
                ? multipart.copy(from, key)
                : client
                    .copyObject(
                        request ->
                            request
                                .sourceBucket(name)
                                .sourceKey(from.key())
                                .destinationBucket(name)
                                .destinationKey(key))
                    .copyObjectResult()
                    .eTag());
  }

  @Override
  public void delete(String key) throws IOException {
    send(() -> client.deleteObject(request -> request.bucket(name).key(key)));
  }

  /** A connection that is cut can look like the object's end. */
  private static void receive(
      GetObjectResponse response, InputStream body, OutputStream out, Job job) throws IOException {
    byte[] buffer = new byte[1 << 16];
    long received = 0;
    for (int count; (count = read(body, buffer)) >= 0; received += count) {
      job.check();
      out.write(buffer, 0, count);
    }
    if (received != response.contentLength()) {
      throw RetryableException.create("Cut short", new EOFException());
    }
  }

  // The SDK does not try again by itself once an answer has begun.
  private static int read(InputStream body, byte[] buffer) {
    try {
      return body.read(buffer);
    } catch (IOException e) {
      throw RetryableException.create("Cut short", e);
    }
  }

  private <T> Optional<T> unlessMissing(Supplier<@Nullable T> request) throws IOException {
    return send(
        () -> {
          try {
            return Optional.ofNullable(request.get());
          } catch (NoSuchKeyException _) {
            return Optional.empty();
          }
        });
  }

  private <T> T send(Supplier<T> request) throws IOException {
    try {
      return request.get();
    } catch (SdkException | UncheckedIOException e) {
      throw Faults.explain(e, address);
    }
  }
}
