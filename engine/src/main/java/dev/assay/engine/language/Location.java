package dev.assay.engine.language;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.storage.Bucket;
import dev.assay.engine.storage.Mirror;
import dev.assay.engine.storage.Volume;
import dev.assay.engine.trust.Access;
import dev.assay.engine.yaml.Scalar;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A path or a glob of a contract, which may be an {@code s3://} address.
 *
 * @param folder what {@code path} starts from
 */
record Location(Volume volume, Path folder, String path) {
  private static final Pattern ADDRESS = Pattern.compile("(?is)s3a?://([^/]*)/?(.*)");
  private static final String KEY = "AWS_ACCESS_KEY_ID";
  private static final String SECRET = "AWS_SECRET_ACCESS_KEY";

  static Location of(Scalar written, Context context) {
    return remote(context.fill(written), written.span(), context)
        .orElseGet(() -> local(written, context));
  }

  static Location local(Scalar written, Context context) {
    return new Location(Volume.disk(), context.folder(), context.expand(written));
  }

  /** One that the caller names, from the working folder. */
  static Location chosen(String path, Span span, Context context) {
    return remote(path, span, context)
        .orElseGet(() -> new Location(Volume.disk(), Path.of("").toAbsolutePath(), path));
  }

  /** Empty where the text is no address. It fails unless the user has agreed to connect. */
  private static Optional<Location> remote(String text, Span span, Context context) {
    Matcher address = ADDRESS.matcher(text);
    if (!address.matches()) {
      return Optional.empty();
    }
    String key = address.group(2);
    if (!address.group(1).matches("[A-Za-z0-9][\\w.-]{1,254}")
        || key.matches("(?s)/.*|(.*/)?\\.\\.?(/.*)?|.*(//|\\x00|\\\\).*")) {
      throw Failure.contract(
          "Write an address as s3://bucket/folder/name, with no empty part and no \"..\".", span);
    }
    Bucket.Address bucket = bucket(address.group(1), span, context);
    context.require(Access.connection(bucket + ", with the keys in " + KEY, span));
    Mirror mirror = new Mirror(context.folder(), bucket, span);
    return Optional.of(new Location(mirror, mirror.root(), key));
  }

  Path file(Span span) {
    try {
      return folder.resolve(path).normalize();
    } catch (InvalidPathException e) {
      throw Failure.contract("This is no path: " + e.getReason() + ".", span);
    }
  }

  // Nothing is looked for elsewhere, so no address is ever tried that the user has not named.
  private static Bucket.Address bucket(String name, Span span, Context context) {
    Optional<URI> endpoint =
        variable(context, "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL")
            .map(url -> endpoint(url, span));
    String region =
        variable(context, "AWS_REGION", "AWS_DEFAULT_REGION")
            .or(() -> endpoint.map(_ -> "us-east-1"))
            .orElseThrow(
                () ->
                    Failure.contract(
                        "To reach a bucket, set the environment variable AWS_REGION, or AWS_ENDPOINT_URL for a server other than Amazon's.",
                        span));
    Supplier<Failure> keyless =
        () ->
            Failure.contract(
                "To reach a bucket, set the environment variables " + KEY + " and " + SECRET + ".",
                span);
    return new Bucket.Address(
        name,
        endpoint.orElse(null),
        region,
        variable(context, KEY).orElseThrow(keyless),
        variable(context, SECRET).orElseThrow(keyless),
        variable(context, "AWS_SESSION_TOKEN").orElse(null));
  }

  private static URI endpoint(String url, Span span) {
    try {
      if (url.matches("(?i)https?://[^@/?#]+(/[^?#]*)?")) {
        return new URI(url);
      }
    } catch (URISyntaxException _) {
      // Refused below, without the text, which may hold a password.
    }
    throw Failure.contract("AWS_ENDPOINT_URL must have the form https://host:port.", span);
  }

  private static Optional<String> variable(Context context, String... names) {
    return Stream.of(names)
        .map(name -> context.variables().getOrDefault(name, "").strip())
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
