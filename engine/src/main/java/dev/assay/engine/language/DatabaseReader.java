package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.TEXT;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.database.DatabaseFeed;
import dev.assay.engine.database.Drivers;
import dev.assay.engine.database.Extract;
import dev.assay.engine.database.Server;
import dev.assay.engine.intake.Feed;
import dev.assay.engine.intake.Source;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.trust.Access;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Scalar;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a source or a link that names a table or a query of a database. */
final class DatabaseReader {
  static final List<String> TYPES =
      List.of("postgres", "postgresql", "sql_server", "azure_sql", "jdbc");

  private static final Pattern DATABASE = Pattern.compile("(?i)database|jdbc|sql");
  private static final Key USER = Key.optional("username", TEXT, "Who signs in.").alias("user");
  private static final Key PASSWORD =
      Key.optional("password", TEXT, "From the environment, as in ${DB_PASSWORD}.");

  static final List<Key> SERVER =
      List.of(
          Key.optional("host", TEXT, "The database server's name or address.").alias("server"),
          Key.optional("port", TEXT, "Its port, if not the usual one."),
          Key.optional("database", TEXT, "The database on it."),
          Key.optional("url", TEXT, "A JDBC URL, in place of host, port and database."),
          USER,
          PASSWORD,
          Key.optional(
              "auth",
              Shape.block(
                  Key.optional(
                      "mode",
                      Shape.choice("sql_login")
                          .refusing("aad_password", "aad_msi", "key_vault", "connection_string"),
                      "Must be sql_login."),
                  USER,
                  PASSWORD),
              "Another place for username and password."),
          Key.optional(
              "options",
              new Shape.Named(TEXT),
              "Properties for the driver, such as sslmode or trustServerCertificate."));

  static final Shape.Block CONNECTION =
      Shape.block(
              Key.optional(
                  "type",
                  new Shape.Choice(TYPES, List.of()),
                  "The kind of database, unless url tells."))
          .and(SERVER)
          .withShorthand("url");

  /** Those that a source and a link share. */
  static final List<Key> KEYS =
      List.of(
          Key.optional("connection", CONNECTION, "The database to read, in place of files."),
          Key.optional("table", TEXT, "Its table or view, as in sales.orders."),
          Key.optional("query", TEXT, "A SELECT in the database's own SQL, in place of table."));

  static final Key FILTER =
      Key.optional(
          "filter", TEXT, "For a database: a condition in its own SQL that rows must meet.");

  private DatabaseReader() {}

  /** Whether a source or a link is one of a database. */
  static boolean describes(Settings written) {
    return KEYS.stream().anyMatch(key -> written.has(key.name()))
        || written
            .scalar("type")
            .filter(type -> DATABASE.matcher(type.text()).matches())
            .isPresent();
  }

  /** That of a stage. */
  static Source source(Settings stage, List<String> declared, Context context) {
    Settings written = stage.block("source");
    Optional<String> cursor = written.scalar("watermark_field").map(Scalar::text);
    boolean incremental = !written.word("load_mode").equals("full");
    if (incremental && cursor.isEmpty()) {
      throw Failure.contract(
          "A database is read incrementally by a column. Name it in watermark_field.",
          written.spanOf("load_mode"));
    }
    if (written.has("post_ingestion") || stage.block("server").has("post_ingestion")) {
      throw Failure.contract(
          "post_ingestion is about files. Assay changes nothing in a database.",
          written.spanOf("post_ingestion"));
    }
    Settings freshness = stage.block("service_levels").block("freshness");
    if (freshness.has("threshold") && !freshness.has("field")) {
      throw Failure.contract(
          "A database does not tell when it changed. Name the column that does in field.",
          freshness.span());
    }
    Extract extract =
        extract(
            written,
            cursor.filter(_ -> incremental),
            stage.scalar("dataset").filter(_ -> written.has("path")),
            context);
    return source(
        written,
        written
            .scalar("filter")
            .map(filter -> extract.where(filter.text(), filter.span()))
            .orElse(extract),
        declared,
        context);
  }

  static Source link(Settings link, Context context) {
    return source(
        link,
        extract(link, Optional.empty(), Optional.empty(), context),
        link.texts("columns"),
        context);
  }

  private static Source source(
      Settings written, Extract extract, List<String> declared, Context context) {
    for (String key : List.of("pattern", "options", "flatten_nested")) {
      if (written.has(key) && !written.value(key).orElseThrow().words().equals("false")) {
        throw Failure.contract(
            key + " is about files, and this reads a database.", written.spanOf(key));
      }
    }
    if (written.has("connection") == written.has("path")) {
      throw Failure.contract(
          "Name the database once, as in connection: {type: postgres, host: localhost, database: sales}.",
          written.span());
    }
    Node named = written.value(written.has("path") ? "path" : "connection").orElseThrow();
    Span span = written.spanOf(written.has("query") ? "query" : "table");
    Server server = server(new Settings(named, CONNECTION), context);
    extract.requireHarmless(server, span);
    context.require(access(server, named));
    Feed feed =
        new DatabaseFeed(
            Drivers.of(context.variables()),
            server,
            extract,
            null,
            Instant.EPOCH,
            named.span(),
            span);
    return new Source(context.folder(), feed.name(), null, null, Map.of(), null, declared, span)
        .fedBy(feed);
  }

  private static Extract extract(
      Settings written, Optional<String> cursor, Optional<Scalar> dataset, Context context) {
    Optional<Scalar> table =
        written.scalar("table").or(() -> dataset.filter(_ -> !written.has("query")));
    if (table.isPresent() == written.has("query")) {
      throw Failure.contract("Name either a table or a query.", written.span());
    }
    if (table.isPresent()) {
      return Extract.ofTable(context.fill(table.get()), table.get().span());
    }
    Scalar query = written.required("query");
    // Assay puts this comparison around the query itself, and then misses no row at the mark.
    String sql =
        cursor
            .map(
                field ->
                    query
                        .text()
                        .replaceAll(
                            "(?i)(?<![\\w.\"\\[])([\\w.]+\\.)?[\"\\[]?"
                                + Pattern.quote(field)
                                + "[\"\\]]?\\s*>=?\\s*:watermark\\b",
                            "1 = 1"))
            .orElse(query.text());
    if (Pattern.compile("(?<!:):watermark\\b").matcher(Extract.code(sql)).find()) {
      throw Failure.contract(
          "Leave :watermark out. With load_mode: incremental and a watermark_field, Assay adds the condition itself.",
          query.span());
    }
    return Extract.ofQuery(sql, query.span());
  }

  private static Server server(Settings connection, Context context) {
    connection.requireValid("connection");
    Settings auth = connection.block("auth");
    Optional<Scalar> password = connection.scalar("password").or(() -> auth.scalar("password"));
    String secret = password.map(context::secret).orElse(null);
    Server server =
        address(connection, context)
            .with(
                "user",
                connection
                    .scalar("username")
                    .or(() -> auth.scalar("username"))
                    .map(context::fill)
                    .orElse(null))
            .with("password", secret);
    for (Map.Entry<Scalar, Scalar> option : connection.filledPairs("options").entrySet()) {
      server = server.with(option.getKey().text(), context.fill(option.getValue()));
    }
    server.secrets().forEach(context.permits()::keepSecret);
    password
        .filter(written -> Context.variablesIn(written).isEmpty())
        .ifPresent(
            written ->
                context.warning(
                    "Whoever gets this file gets the password. Take it from the environment, as in ${DB_PASSWORD}.",
                    written.span()));
    return server;
  }

  private static Server address(Settings connection, Context context) {
    if (connection.has("url")) {
      if (Stream.of("host", "port", "database").anyMatch(connection::has)) {
        throw Failure.contract(
            "Write either url, or host, port and database.", connection.spanOf("url"));
      }
      Scalar written = connection.required("url");
      String url =
          context.fill(
              new Scalar(
                  written.text().replaceFirst("^env:(.+)", "\\${$1}"),
                  false,
                  written.span(),
                  written.document()));
      Server.secretsIn(url).forEach(context.permits()::keepSecret);
      return Server.of(url, written.span());
    }
    String type = connection.word("type");
    if (type.equals("jdbc")) {
      throw connection.missing("url");
    }
    Scalar host = connection.required("host");
    String port = connection.scalar("port").map(context::fill).orElse(null);
    if (port != null && (!port.matches("[1-9]\\d{0,4}") || Integer.parseInt(port) > 65_535)) {
      throw Failure.contract("A port is a number from 1 to 65535.", connection.spanOf("port"));
    }
    String database = context.fill(connection.required("database"));
    return type.startsWith("postgres")
        ? Server.postgres(context.fill(host), port, database, host.span())
        : Server.sqlServer(context.fill(host), port, database, host.span());
  }

  /** Names the variables too: a contract could ask for any secret to be sent to its server. */
  private static Access access(Server server, Node written) {
    String variables =
        Pattern.compile("\\$\\{([^}]*)}|^env:(.+)")
            .matcher(written.words())
            .results()
            .map(found -> requireNonNullElse(found.group(1), found.group(2)))
            .distinct()
            .collect(joining(", "));
    return Access.connection(
        server + (variables.isEmpty() ? "" : ", using " + variables + " from the environment"),
        written.span());
  }
}
