package dev.assay.lake.s3;

import dev.assay.engine.storage.Bucket;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.Objects;
import javax.net.ssl.SSLHandshakeException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Says why a request failed. A server's own words are left out, as they may quote the keys. */
final class Faults {
  private static final String DROPPED = " dropped the connection, again and again";

  private Faults() {}

  static IOException explain(RuntimeException fault, Bucket.Address address) {
    String server =
        address.endpoint() == null
            ? "Amazon S3 in " + address.region()
            : "the server at " + address.endpoint();
    return new IOException(
        fault instanceof S3Exception refusal
            ? refusal(refusal, server, address)
            : breakdown(fault, server));
  }

  private static String refusal(S3Exception refusal, String server, Bucket.Address address) {
    String code =
        refusal.awsErrorDetails() == null
            ? ""
            : Objects.toString(refusal.awsErrorDetails().errorCode(), "");
    return switch (code) {
      case "NoSuchBucket" -> server + " has no bucket " + address.name();
      case "NoSuchKey" -> "there is no such object";
      case "ExpiredToken", "InvalidToken" ->
          server + " no longer takes AWS_SESSION_TOKEN. Get a new one";
      case "RequestTimeTooSkewed" -> "this machine's clock is too far from that of " + server;
      case "AuthorizationHeaderMalformed" -> elsewhere(address);
      default ->
          switch (refusal.statusCode()) {
            case 301, 307 -> elsewhere(address);
            case 401, 403 ->
                server
                    + " refuses access. Check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and what they are allowed to do";
            case 412 -> "it was changed while it was read. Try again";
            default ->
                server
                    + " answers with status "
                    + refusal.statusCode()
                    + (code.matches("\\w{1,40}") ? " (" + code + ")" : "");
          };
    };
  }

  private static String elsewhere(Bucket.Address address) {
    return "the bucket "
        + address.name()
        + " is not in the region "
        + address.region()
        + ". Set AWS_REGION to its own";
  }

  private static String breakdown(Throwable fault, String server) {
    return switch (fault) {
      case ConnectException _ -> server + " cannot be reached. Check that it is running";
      case UnknownHostException _ -> server + " cannot be found. Check its name and the network";
      case SocketTimeoutException _ -> server + " does not answer in time";
      case SSLHandshakeException _ ->
          server + " has a certificate that this machine does not trust";
      case SocketException _, EOFException _ -> server + DROPPED;
      // The JDK's word for an answer that ends early.
      case IOException e when "Premature EOF".equals(e.getMessage()) -> server + DROPPED;
      default ->
          fault.getCause() == null
              ? "the exchange with " + server + " failed (" + fault.getMessage() + ")"
              : breakdown(fault.getCause(), server);
    };
  }
}
