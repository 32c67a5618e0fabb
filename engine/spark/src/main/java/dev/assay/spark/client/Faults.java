package dev.assay.spark.client;

import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Evaluator;
import dev.assay.spark.dialect.SparkSql;
import org.sparkproject.io.grpc.Status;

/** Says why a call failed, and whose fault that is. */
final class Faults {
  private static final int LONGEST = 400;

  /** The class of SQL states that values cause. */
  private static final String DATA_FAULT = "SQLSTATE: 22";

  private Faults() {}

  /** {@code unreachable} stands before the address where the server does not answer. */
  static Failure explain(Status status, Address address, String unreachable, Span blame) {
    String all =
        address.hideToken(requireNonNullElse(status.getDescription(), status.getCode().name()));
    return switch (status.getCode()) {
      case UNAUTHENTICATED, PERMISSION_DENIED ->
          Failure.resource(
              "Spark at %s does not accept the token in %s, or wants one."
                  .formatted(address, Address.VARIABLE),
              Span.NONE);
      case UNAVAILABLE, DEADLINE_EXCEEDED, CANCELLED -> {
        Throwable cause = status.getCause();
        yield Failure.resource(
            "%s%s: %s. Check the server, and %s."
                .formatted(
                    unreachable,
                    address,
                    cause == null ? gist(all) : reason(cause),
                    Address.VARIABLE),
            Span.NONE);
      }
      default -> ofStatement(all, blame);
    };
  }

  private static Failure ofStatement(String all, Span blame) {
    String said = gist(all);
    int raised = said.indexOf(SparkSql.RAISED);
    if (raised >= 0 || all.contains(DATA_FAULT)) {
      return Failure.data(
          Evaluator.FAILS_ON_DATA
              + said.substring(raised < 0 ? 0 : raised + SparkSql.RAISED.length()),
          blame);
    }
    String advice =
        all.contains("PATH_NOT_FOUND")
            ? " The cluster must see the files under the same paths as this machine."
            : "";
    return Failure.resource("Spark failed: " + said + advice, blame);
  }

  private static String gist(String all) {
    String line = all.strip().lines().findFirst().orElse("").replaceFirst(" SQLSTATE: .*", "");
    return line.length() > LONGEST ? line.substring(0, LONGEST) + "..." : line;
  }

  /** Without the address or the dump of bytes that Netty adds. */
  private static String reason(Throwable cause) {
    return String.valueOf(cause.getMessage())
        .replaceFirst("(?s)(: [\\w.-]*/.*|: \\p{XDigit}{16}.*|\\R.*)", "");
  }
}
