package dev.assay.engine.odcs;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.draft.Checks;
import dev.assay.engine.draft.Draft;
import dev.assay.engine.edit.Piece;
import dev.assay.engine.edit.Quoting;
import dev.assay.engine.yaml.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Drafts a contract from an ODCS file. Several objects become a stage each. */
public final class OdcsImport {
  private static final Pattern KIND =
      Pattern.compile("(?m)(^kind|\"kind\") *: *[\"']?DataContract\\b");

  private OdcsImport() {}

  /** Whether a file says that it is ODCS. */
  public static boolean recognises(Path file) {
    boolean small = Files.isRegularFile(file) && file.toFile().length() <= Yaml.MAX_LENGTH;
    try {
      return small
          && file.toString().matches("(?is).*\\.(ya?ml|json)")
          && KIND.matcher(Yaml.read(file)).find();
    } catch (Failure _) {
      return false; // Whoever reads it as something else says what is wrong with it.
    }
  }

  /** Empty where the file is no ODCS. {@code contract} is where the result will lie. */
  public static Optional<Translation> of(Path file, Path contract) {
    return recognises(file) ? Optional.of(read(Yaml.read(file), file, contract)) : Optional.empty();
  }

  private static Translation read(String text, Path file, Path contract) {
    Part root =
        new Part(
            Yaml.parse(
                text,
                problem -> {
                  throw Failure.contract(problem);
                }));
    String version = root.text("apiVersion").orElse("none");
    if (!version.matches("v?3\\..*")) {
      throw Failure.contract(
          "Assay reads version 3 of ODCS, and this file's apiVersion is " + version + ".",
          Span.NONE);
    }
    List<Part> objects = root.parts("schema");
    if (objects.isEmpty()) {
      throw Failure.contract(
          "This ODCS file has no schema, so there is nothing to draft a contract from.", Span.NONE);
    }
    root.skip("kind");
    Optional<Piece.Pairs> source = localSource(root, file, contract);
    String folder = "out/" + Draft.stem(contract) + "/";
    StringBuilder body = new StringBuilder(info(root));
    if (objects.size() == 1) {
      body.append(stage(objects.getFirst(), source, folder, 0));
    } else {
      root.lose("servers");
      body.append("stages:\n");
      for (Part object : objects) {
        body.append("  " + Quoting.yaml(nameOf(object)) + ":\n")
            .append(stage(object, Optional.empty(), folder, 4));
      }
    }
    return Translation.of(
        "Drafted from the ODCS file " + file.getFileName() + ".", body.toString(), root.losses());
  }

  private static String info(Part root) {
    Piece.Pairs info = Piece.inline();
    root.text("name").or(() -> root.text("id")).ifPresent(title -> info.and("title", title));
    Stream.of("version", "status", "domain")
        .forEach(key -> root.text(key).ifPresent(value -> info.and(key, value)));
    root.part("description").text("purpose").ifPresent(purpose -> info.and("description", purpose));
    if (!root.texts("tags").isEmpty()) {
      info.and("tags", Piece.list(root.texts("tags")));
    }
    return Piece.pairs().and("info", info).lines(0);
  }

  private static Optional<Piece.Pairs> localSource(Part root, Path file, Path contract) {
    Optional<Piece.Pairs> source = Optional.empty();
    for (Part server : root.parts("servers")) {
      Optional<String> path =
          server.text("path").filter(_ -> server.text("type").filter("local"::equals).isPresent());
      if (source.isPresent() || path.isEmpty()) {
        server.refuse("the server " + server.text("server").orElse(""));
      } else {
        server.skip("server");
        String folder = Draft.relative(contract, requireNonNull(file.toAbsolutePath().getParent()));
        Piece.Pairs own =
            Piece.inline(
                "path",
                folder.equals(".") || path.get().matches("(/|\\w:|\\$).*")
                    ? path.get()
                    : folder + "/" + path.get());
        server.text("format").ifPresent(format -> own.and("format", format));
        source = Optional.of(own);
      }
    }
    return source;
  }

  private static String stage(
      Part object, Optional<Piece.Pairs> source, String folder, int column) {
    String name = nameOf(object);
    object.skip("logicalType", "physicalType");
    Checks checks = new Checks();
    QualityImport quality = new QualityImport(checks, name);
    List<Map.Entry<String, String>> key = new ArrayList<>();
    for (Part property : object.parts("properties")) {
      new PropertyImport(property, nameOf(property), checks, quality).add();
      String position = property.text("primaryKeyPosition").orElse("");
      if (property.flag("primaryKey")) {
        key.add(Map.entry("%9s".formatted(position), nameOf(property)));
      }
    }
    key.stream()
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .forEach(checks.key::add);
    object.parts("quality").forEach(check -> quality.add(check, null));
    String stem = name.replaceAll("[^\\p{L}\\p{N}_-]+", "_");
    Piece.Pairs head =
        Piece.pairs().and("source", source.orElse(Piece.inline("path", stem + ".csv")));
    object.text("description").ifPresent(text -> head.and("description", text));
    return (source.isPresent() ? "" : Quoting.comment("Put the data's path here.", column))
        + head.lines(column)
        + checks.lines(column)
        + Draft.overwriting(folder + stem + ".parquet").lines(column);
  }

  private static String nameOf(Part element) {
    return element
        .text("name")
        .orElseThrow(() -> Failure.contract("This entry needs a name.", element.span()));
  }
}
