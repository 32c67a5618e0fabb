package dev.assay.spark.client;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Engine;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A connection string of Spark Connect, as in {@code sc://host:443/;use_ssl=true;token=abc}.
 *
 * @param settings what follows the slash, by name in lower case
 */
record Address(String host, int port, Map<String, String> settings) {
  static final String VARIABLE = Engine.SPARK_ADDRESS;
  private static final int PORT = 15002;
  private static final Pattern FORM =
      Pattern.compile(
          "(?i)sc://(\\[[\\p{XDigit}:]+]|[\\w.-]+)(?::(\\d{1,5}))?/?((?:;[\\w.-]+=[^;]*)*);?");
  private static final Set<String> OWN =
      Set.of("token", "use_ssl", "user_id", "user_agent", "session_id", "grpc_max_message_size");

  /** No message repeats the string, which may hold a token. */
  static Address of(Map<String, String> variables) {
    String text = variables.getOrDefault(VARIABLE, "").strip();
    Matcher form = FORM.matcher(text);
    if (!form.matches()
        || text.matches(".*%(?!\\p{XDigit}{2}).*")
        || (form.group(2) != null && Integer.parseInt(form.group(2)) > 65_535)) {
      throw Failure.resource(
          VARIABLE
              + (text.isEmpty() ? " is not set" : " cannot be read")
              + ". Set it to the Spark Connect server, as in sc://host:15002 or sc://host:443/;token=TOKEN.",
          Span.NONE);
    }
    Map<String, String> settings = new HashMap<>();
    Optional.ofNullable(variables.get("SPARK_CONNECT_AUTHENTICATE_TOKEN"))
        .filter(token -> !token.isEmpty())
        .ifPresent(token -> settings.put("token", token));
    Stream.of(form.group(3).split(";", -1))
        .skip(1)
        .map(setting -> setting.split("=", 2))
        .forEach(
            pair ->
                settings.put(
                    pair[0].toLowerCase(Locale.ROOT),
                    URLDecoder.decode(pair[1].replace("+", "%2B"), StandardCharsets.UTF_8)));
    if (!settings.getOrDefault("use_ssl", "true").matches("(?i)true|false")) {
      throw Failure.resource("use_ssl in " + VARIABLE + " must be true or false.", Span.NONE);
    }
    return new Address(
        form.group(1).replaceAll("[\\[\\]]", ""),
        form.group(2) == null ? PORT : Integer.parseInt(form.group(2)),
        Map.copyOf(settings));
  }

  /** A token leaves this machine only under TLS. */
  boolean isSecure() {
    return Boolean.parseBoolean(settings.get("use_ssl"))
        || (settings.containsKey("token") && !host.matches("localhost|127(\\.\\d+){3}|::1"));
  }

  /** The token, and each setting that the client has no use for, as a gateway may. */
  Map<String, String> headers() {
    Map<String, String> headers = new HashMap<>(settings);
    headers.keySet().removeAll(OWN);
    Optional.ofNullable(settings.get("token"))
        .ifPresent(token -> headers.put("authorization", "Bearer " + token));
    return headers;
  }

  String hideToken(String message) {
    String token = settings.getOrDefault("token", "");
    return token.isEmpty() ? message : message.replace(token, "***");
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
