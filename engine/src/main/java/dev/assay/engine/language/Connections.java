package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.PATH;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Nearest;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Scalar;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code connections} of a pipeline file. */
record Connections(List<Mapping.Entry> entries, Vars vars, Context context) {
  private static final Shape.Block FOLDER =
      Shape.block(
          Key.optional(
                  "type",
                  new Shape.Choice(
                      Stream.concat(Stream.of("local", "s3"), DatabaseReader.TYPES.stream())
                          .toList(),
                      List.of("azure_blob", "azure_adls", "delta", "http")),
                  "A folder, a bucket or a kind of database.")
              .orElse("local"),
          Key.optional("base_path", PATH, "The folder that paths and tables lie in.")
              .orElse("data"),
          Key.optional("bucket", TEXT, "For s3: the bucket."),
          Key.optional("prefix", TEXT, "For s3: the folder within it."),
          Key.note("validation_mode", "A connection is opened when it is used."));

  static final Shape.Block CONNECTION = FOLDER.and(DatabaseReader.SERVER);

  /** The keys that name a place for rows. */
  static final List<Key> PLACE =
      List.of(
          Key.required("connection", TEXT, "An entry of connections."),
          Key.optional("path", PATH, "A file, a folder or a glob below the connection's folder."),
          Key.optional(
              "table", TEXT, "A table: a folder below the connection's, or one of a database."));

  /** The settings of the database that a block names, unless it names a folder. */
  Optional<Mapping> database(Settings user) {
    Settings connection = named(user);
    if (!DatabaseReader.TYPES.contains(connection.word("type"))) {
      return Optional.empty();
    }
    Mapping own = ((Mapping) connection.node()).without("validation_mode");
    new Settings(own, DatabaseReader.CONNECTION).requireValid("connections");
    return Optional.of(own);
  }

  /** The file or folder that a block names with the keys of {@link #PLACE}. */
  Scalar path(Settings user) {
    if (database(user).isPresent()) {
      throw Failure.contract(
          "Assay reads databases, and writes only to folders and buckets.",
          user.spanOf("connection"));
    }
    if (user.has("path") == user.has("table")) {
      throw Failure.contract("Name either a path or a table.", user.span());
    }
    Scalar written = user.required(user.has("path") ? "path" : "table");
    String path = context.fill(written);
    String base = base(named(user)).replaceFirst("[/\\\\]$", "");
    boolean absolute = path.matches("([/\\\\]|[A-Za-z]:[/\\\\]|\\w+://).*");
    String whole =
        base.contains("://") && !path.contains("://")
            ? base + "/" + path.replaceFirst("^/", "")
            : absolute || base.equals(".") ? path : base + "/" + path;
    return new Scalar(whole, false, written.span(), written.document());
  }

  private String base(Settings connection) {
    new Settings(connection.node(), FOLDER).requireValid("connections");
    if (connection.has("bucket")) {
      return "s3://"
          + context.fill(connection.required("bucket"))
          + connection.scalar("prefix").map(prefix -> "/" + context.fill(prefix)).orElse("");
    }
    String base =
        connection.scalar("base_path").map(context::fill).orElse(connection.text("base_path"));
    if ((connection.word("type").equals("s3") && !base.startsWith("s3://"))
        || connection.has("prefix")) {
      throw connection.missing("bucket");
    }
    return base;
  }

  private Settings named(Settings user) {
    vars.requireFilled(user.node());
    Scalar name = user.required("connection");
    Mapping.Entry entry =
        entries.stream()
            .filter(each -> each.name().equals(name.text()))
            .findFirst()
            .orElseThrow(
                () ->
                    Failure.contract(
                        Nearest.unknown(
                            "connection",
                            name.text(),
                            name.inner(),
                            entries.stream().map(Mapping.Entry::name).toList())));
    vars.requireFilled(entry.value());
    Settings connection = new Settings(entry.value(), CONNECTION);
    connection.requireValid(entry.name());
    return connection;
  }
}
