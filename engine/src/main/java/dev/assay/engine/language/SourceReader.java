package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.COUNT;
import static dev.assay.engine.shape.Shape.Value.FLAG;
import static dev.assay.engine.shape.Shape.Value.PATH;
import static dev.assay.engine.shape.Shape.Value.SQL;
import static dev.assay.engine.shape.Shape.Value.TEXT;
import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.expr.Expressions;
import dev.assay.engine.intake.Source;
import dev.assay.engine.plan.Link;
import dev.assay.engine.plan.SqlText;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Scalars;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Scalar;
import dev.assay.engine.yaml.Sequence;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code source} and {@code links}. */
final class SourceReader {
  private static final String FILES_ONLY = "Assay reads files and databases only.";

  private static final Pattern NO_FILES =
      Pattern.compile("(?i)dlt|stream(ing)?|kafka|database|jdbc|sql|api|sftp|iceberg");

  private static final Shape.Block OPTIONS =
      Shape.block(
          Key.optional("delimiter", TEXT, "The character between cells.").alias("sep", "separator"),
          Key.optional("quote", TEXT, "The character around cells that hold a delimiter."),
          Key.optional("header", FLAG, "Whether the first row names the columns."),
          Key.optional("skip_rows", COUNT, "How many lines stand above the header."),
          Key.optional("skip_footer", COUNT, "How many lines at the end are no data."),
          Key.optional("encoding", TEXT, "The character set, if not UTF-8, such as windows-1252."),
          Key.optional("null_values", Shape.TEXTS, "Texts that stand for an empty value."),
          Key.optional("sheet", TEXT, "The sheet of an Excel workbook."));

  private static final List<Key> FILES =
      List.of(
          Key.optional(
              "path",
              PATH,
              "A file, a folder or a glob, from the contract's folder or at an s3:// address."),
          Key.optional(
              "format",
              TEXT,
              "csv, tsv, json, jsonl, text, xlsx, parquet or delta, where the file's name does not tell."),
          Key.optional("pattern", TEXT, "A glob that selects files within the folder."),
          Key.optional("options", OPTIONS, "Pins what is otherwise detected."),
          Key.optional(
              "flatten_nested",
              Shape.TEXTS,
              "true, or the JSON columns whose members become columns."));

  static final Shape.Block SOURCE =
      Shape.block()
          .withShorthand("path")
          .and(FILES)
          .and(
              List.of(
                  Key.optional("type", TEXT, "A free word for the kind of files, such as landing."),
                  Key.optional(
                          "empty_behavior",
                          Shape.choice("fail", "skip"),
                          "What a run does when no file matches.")
                      .orElse("fail")))
          .and(LoadingReader.KEYS)
          .and(DatabaseReader.KEYS)
          .and(List.of(DatabaseReader.FILTER, Key.refused("dlt", FILES_ONLY)));

  static final Shape.Block LINK_ENTRY =
      Shape.block(Key.required("name", TEXT, "What steps and SQL call it."))
          .and(FILES)
          .and(
              List.of(
                  Key.optional(
                      "type", TEXT, "The format, where neither format nor the file's name tells."),
                  Key.optional("columns", Shape.TEXTS, "The columns to keep."),
                  Key.optional("filter", SQL, "A condition that its rows must meet."),
                  Key.note("broadcast", "A hint for Spark.")))
          .and(DatabaseReader.KEYS);

  private SourceReader() {}

  static Source source(Settings source, List<String> declared, Context context) {
    Scalar path = source.required("path");
    return source(source, Location.of(path, context), declared, path.span());
  }

  /** With a path that does not come from the contract. */
  static Source chosen(Settings source, String path, List<String> declared, Context context) {
    Span span = source.spanOf("path");

    return source(source, Location.chosen(path, span, context), declared, span);
  }

  private static Source source(
      Settings source, Location location, List<String> declared, Span span) {
    source
        .scalar("type")
        .filter(type -> NO_FILES.matcher(type.text()).matches())
        .ifPresent(
            type -> {
              throw Failure.contract(
                  "Assay does not support type: " + type.text() + ". " + FILES_ONLY, type.span());
            });
    Settings written = source.block("options");
    Map<String, Source.Option> options = new TreeMap<>();
    OPTIONS.keys().stream()
        .map(Key::name)
        .filter(name -> written.has(name) && written.isValid())
        .forEach(
            name ->
                options.put(name, new Source.Option(values(written, name), written.spanOf(name))));
    Optional<Boolean> flattenAll =
        source.scalar("flatten_nested").flatMap(flag -> Scalars.flag(flag.text()));
    List<String> flatten = flattenAll.isPresent() ? List.of() : source.texts("flatten_nested");
    boolean flattens = flattenAll.orElse(!flatten.isEmpty());
    return new Source(
            location.folder(),
            location.path(),
            format(source, location.path()),
            source.optional("pattern"),
            options,
            flattens ? flatten : null,
            declared,
            span)
        .on(location.volume());
  }

  static List<Link> links(Settings stage, Context context) {
    Map<String, Link> links = new LinkedHashMap<>();
    for (Settings link : stage.blocks("links")) {
      if (link.isValid()) {
        context
            .attempt(() -> link(link, links.keySet(), context))
            .ifPresent(read -> links.put(read.name().toLowerCase(Locale.ROOT), read));
      }
    }
    return List.copyOf(links.values());
  }

  private static Link link(Settings link, Set<String> taken, Context context) {
    Scalar name = link.required("name");
    if (taken.contains(name.text().toLowerCase(Locale.ROOT))
        || name.text().equalsIgnoreCase(Expressions.SOURCE)) {
      throw Failure.contract("The name \"" + name.text() + "\" is taken.", name.span());
    }
    if (!name.text().matches("[\\p{L}\\p{N}_ -]+")) {
      throw Failure.contract("Name a link with letters, digits and underscores.", name.span());
    }
    return new Link(
        name.text(),
        DatabaseReader.describes(link)
            ? DatabaseReader.link(link, context)
            : source(link, link.texts("columns"), context),
        link.list("columns"),
        link.scalar("filter").map(SqlText::of).orElse(null));
  }

  private static @Nullable String format(Settings source, String path) {
    String type = requireNonNullElse(source.optional("type"), "").toLowerCase(Locale.ROOT);
    boolean typeTells =
        type.matches("csv|tsv|jsonl?|xlsx|parquet|delta") && !path.matches(".*\\.\\w{2,8}");
    return source.has("format") ? source.optional("format") : typeTells ? type : null;
  }

  private static List<String> values(Settings options, String name) {
    if (name.equals("header")) {
      return List.of(String.valueOf(options.flag(name)));
    }
    // In a list of null spellings, NULL and ~ are meant as text.
    return options.value(name).orElseThrow() instanceof Sequence list
        ? list.items().stream()
            .map(item -> item instanceof Scalar scalar ? scalar.text() : "")
            .toList()
        : options.texts(name);
  }
}
