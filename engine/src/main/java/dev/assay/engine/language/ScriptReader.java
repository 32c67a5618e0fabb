package dev.assay.engine.language;

import static dev.assay.engine.shape.Shape.Value.COUNT;
import static dev.assay.engine.shape.Shape.Value.PATH;
import static dev.assay.engine.shape.Shape.Value.TEXT;

import dev.assay.engine.core.Failure;
import dev.assay.engine.plan.Phase;
import dev.assay.engine.plan.Script;
import dev.assay.engine.plan.Step;
import dev.assay.engine.shape.Key;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Scalar;
import dev.assay.engine.yaml.Sequence;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads {@code external_logic}. */
final class ScriptReader {
  private static final String LIMIT = "timeout_seconds";
  private static final int MOST_SECONDS = 7 * 24 * 3600;
  private static final String INTEGER = "-?(0|[1-9]\\d{0,99})";
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  static final Key KEY =
      Key.optional(
          Script.KEY,
          Shape.block(
              Key.required("type", Shape.choice("python", "notebook"), "python or notebook."),
              Key.required("path", PATH, "The .py or .ipynb file."),
              Key.required(
                  "engine",
                  Shape.choice("polars", "pandas").refusing("spark", "duckdb"),
                  "The kind of data frame that it is given: polars or pandas."),
              Key.optional(
                      "entrypoint", TEXT, "The function that takes the rows and returns others.")
                  .orElse("run"),
              Key.optional("args", new Shape.Named(Shape.ANYTHING), "More arguments, by name."),
              Key.optional(LIMIT, COUNT, "How long it may take.").orElse("300"),
              Key.optional(
                  "kernel_name", TEXT, "The Jupyter kernel, in place of the notebook's own."),
              Key.optional(
                  "output_path",
                  PATH,
                  "A file that it writes its rows to, in place of returning them."),
              Key.optional(
                  "output_format",
                  Shape.choice("parquet", "csv"),
                  "That file's format, where its name does not tell."),
              Key.refused("handles_output", "Assay checks the rows and writes the target itself.")
                  .orElse("false")),
          "A Python script or a notebook that makes other rows out of the good ones.");

  private ScriptReader() {}

  /** The stage's last step, if it has a script. */
  static Optional<Step> step(Settings stage, Context context) {
    if (!stage.has(Script.KEY)) {
      return Optional.empty();
    }
    Settings own = stage.block(Script.KEY);
    Script script = own.isValid() ? context.attempt(() -> script(own, context)).orElse(null) : null;
    return Optional.of(
        new Step(Script.KEY, Phase.POST, own, own.span(), script != null, Map.of(), script));
  }

  private static Script script(Settings own, Context context) {
    Path file = context.path(own.required("path"));
    if (!Files.isRegularFile(file)) {
      throw Failure.contract("There is no file " + file + ".", own.spanOf("path"));
    }
    boolean notebook = own.word("type").equals("notebook");
    if (notebook != endsIn(file, ".ipynb")) {
      throw Failure.contract(
          "A file that ends in .ipynb needs type: notebook, and any other type: python.",
          own.spanOf("type"));
    }
    BigDecimal seconds = own.number(LIMIT).orElseThrow();
    if (seconds.signum() <= 0 || seconds.doubleValue() > MOST_SECONDS) {
      throw Failure.contract("The limit must be from one second to a week.", own.spanOf(LIMIT));
    }
    Path output = own.scalar("output_path").map(context::path).orElse(null);
    return new Script(
        file,
        notebook,
        context.folder(),
        own.word("engine"),
        own.text("entrypoint"),
        object(own.entries("args")),
        own.optional("kernel_name"),
        output,
        own.has("output_format")
            ? own.word("output_format")
            : output != null && endsIn(output, ".csv") ? "csv" : "parquet",
        Duration.ofSeconds(seconds.longValue()),
        context.variables(),
        own.spanOf("path"));
  }

  private static boolean endsIn(Path file, String ending) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(ending);
  }

  private static ObjectNode object(List<Mapping.Entry> entries) {
    ObjectNode object = JSON.objectNode();
    entries.forEach(entry -> object.set(entry.name(), value(entry.value())));
    return object;
  }

  /** Only what JSON would take for a number or a switch is one, so NO and 0123 stay text. */
  private static JsonNode value(Node node) {
    return switch (node) {
      case Mapping mapping -> object(mapping.entries());
      case Sequence list ->
          JSON.arrayNode().addAll(list.items().stream().map(ScriptReader::value).toList());
      case Scalar scalar when scalar.isNull() -> JSON.nullNode();
      case Scalar scalar -> scalar.plain() ? plain(scalar.text()) : JSON.stringNode(scalar.text());
    };
  }

  private static JsonNode plain(String text) {
    if (text.matches(INTEGER)) {
      return JSON.numberNode(new BigInteger(text));
    }
    if (text.matches(INTEGER + "(\\.\\d+)?([eE][-+]?\\d\\d?)?")) {
      return JSON.numberNode(Double.parseDouble(text));
    }
    return text.matches("(?i)true|false")
        ? JSON.booleanNode(Boolean.parseBoolean(text))
        : JSON.stringNode(text);
  }
}
