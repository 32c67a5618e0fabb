package dev.assay.engine.database;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.trust.Secrets;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a database is, and what its driver is told. */
public record Server(String url, Map<String, String> properties) {
  static final String POSTGRES = "jdbc:postgresql:";
  static final String SQL_SERVER = "jdbc:sqlserver:";

  private static final Pattern HOST =
      Pattern.compile("[\\w.-]+(\\\\[\\w$#-]+)?|\\[?(\\p{XDigit}*:){2,7}[\\p{XDigit}.]*]?");
  private static final String SECRET_NAME = "\\w*(?:password|pwd|secret|token|key)\\w*";
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)[?;&]"
              + SECRET_NAME
              + "=(?:\\{((?:[^}]|}})*+)}|([^;&]*))|(?://|thin:)[^/:@]*[:/]([^?;]*)@");

  /** {@code port} is null for the usual one. */
  public static Server postgres(String host, @Nullable String port, String database, Span blame) {
    String name = checked(host, blame);
    String address = name.contains(":") ? "[" + name + "]" : name;
    return new Server(
        POSTGRES
            + "//"
            + address
            + (port == null ? "" : ":" + port)
            + "/"
            + URLEncoder.encode(database, StandardCharsets.UTF_8),
        Map.of());
  }

  /** As properties, no name can be taken for a part of the URL. */
  public static Server sqlServer(String host, @Nullable String port, String database, Span blame) {
    List<String> parts = Pattern.compile("\\\\").splitAsStream(checked(host, blame)).toList();
    return new Server(
            SQL_SERVER + "//", Map.of("serverName", parts.getFirst(), "databaseName", database))
        .with("instanceName", parts.size() > 1 ? parts.getLast() : null)
        .with("portNumber", port);
  }

  /** From a JDBC URL, or one such as postgresql://user:password@host/database. */
  public static Server of(String url, Span blame) {
    if (url.startsWith("jdbc:")) {
      return new Server(url, Map.of());
    }
    Matcher parts =
        Pattern.compile(
                "(?:(postgres(?:ql)?)|mssql|sqlserver)(?:\\+\\w+)?://(?:([^:@/]*)(?::(.*))?@)?([^@/?]+?)(?::(\\d+))?/([^?]+)(?:\\?(.*))?")
            .matcher(url);
    try {
      if (parts.matches()) {
        String database = requireNonNull(decoded(parts.group(6)));
        Server server =
            parts.group(1) == null
                ? sqlServer(parts.group(4), parts.group(5), database, blame)
                : postgres(parts.group(4), parts.group(5), database, blame);
        for (String pair :
            Pattern.compile("&").splitAsStream(requireNonNullElse(parts.group(7), "")).toList()) {
          server =
              server.with(
                  pair.replaceFirst("=.*", ""),
                  pair.contains("=") ? decoded(pair.replaceFirst(".*?=", "")) : null);
        }
        return server
            .with("user", decoded(parts.group(2)))
            .with("password", decoded(parts.group(3)));
      }
    } catch (IllegalArgumentException _) {
      // Its message would quote the password.
    }
    throw Failure.contract(
        "Write a JDBC URL, or one such as postgresql://host:5432/database, with a % in it as %25.",
        blame);
  }

  /** The passwords and keys that a URL holds. */
  public static List<String> secretsIn(String url) {
    return SECRET
        .matcher(url)
        .results()
        .flatMap(found -> IntStream.rangeClosed(1, 3).mapToObj(found::group))
        .filter(Objects::nonNull)
        .toList();
  }

  public List<String> secrets() {
    return Stream.concat(
            secretsIn(url).stream(),
            properties.entrySet().stream()
                .filter(each -> isSecret(each.getKey()))
                .map(Map.Entry::getValue))
        .toList();
  }

  /** Null leaves the property as it is. */
  public Server with(String property, @Nullable String value) {
    Map<String, String> all = new TreeMap<>(properties);
    if (value != null) {
      all.put(property, value);
    }
    return new Server(url, all);
  }

  /** Without user, password and settings. */
  public String address() {
    String base =
        url.substring("jdbc:".length())
            .replaceFirst("[?;].*", "")
            .replaceFirst("(//|thin:).*@", "$1");
    return properties.containsKey("serverName") && base.endsWith("//")
        ? base
            + properties.get("serverName")
            + Optional.ofNullable(properties.get("portNumber")).map(port -> ":" + port).orElse("")
            + "/"
            + properties.getOrDefault("databaseName", "")
        : base;
  }

  /** All that the driver is told, for whoever is asked to agree to it. */
  @Override
  public String toString() {
    String settings =
        properties.entrySet().stream()
            .filter(
                each ->
                    !isSecret(each.getKey())
                        && !each.getKey().matches("user|serverName|portNumber|databaseName"))
            .map(each -> ";" + each.getKey() + "=" + each.getValue())
            .collect(joining());
    String user = properties.containsKey("user") ? " as " + properties.get("user") : "";
    return address()
        + Secrets.NONE.and(secrets()).hide(url.replaceFirst("[^?;]*", "") + settings)
        + user;
  }

  private static boolean isSecret(String property) {
    return property.matches("(?i)" + SECRET_NAME);
  }

  private static String checked(String host, Span blame) {
    if (!HOST.matcher(host).matches()) {
      throw Failure.contract("This is no host's name. A port goes into the key port.", blame);
    }
    return host.replaceAll("[\\[\\]]", "");
  }

  // Only in a form does a plus stand for a space.
  private static @Nullable String decoded(@Nullable String text) {
    return text == null
        ? null
        : URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
  }
}
