package dev.assay.engine.language;

import static dev.assay.engine.language.PipelineGrammar.ROWS;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Severity;
import dev.assay.engine.core.Span;
import dev.assay.engine.plan.DatasetRule.Subject;
import dev.assay.engine.plan.Label;
import dev.assay.engine.plan.Lineage;
import dev.assay.engine.plan.NodeOptions;
import dev.assay.engine.plan.Phase;
import dev.assay.engine.rules.NodeTests;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Scalar;
import dev.assay.engine.yaml.Sequence;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Rewords one node of a pipeline file as a stage of a contract. */
final class NodeReader {

  private final Settings node;
  private final NodeGraph graph;
  private final Connections connections;
  private final Context context;
  private final Scalar name;
  private final Rewording stage;
  private final NodeSource read;
  private final NodeTarget write;

  NodeReader(Settings node, NodeGraph graph, Connections connections) {
    this.node = node;
    this.graph = graph;
    this.connections = connections;
    context = connections.context();
    name = node.required("name");
    stage = new Rewording(name.document(), node.span());
    read = new NodeSource(node.block("read"), connections, stage);
    write = new NodeTarget(node.block("write"), connections, stage);
  }

  StageReader reader() {
    Optional<Rewording> source = context.attempt(this::source).flatMap(Function.identity());
    boolean files = source.isPresent() && node.has("read") && read.readsFiles();
    source.ifPresent(block -> stage.put("source", block));
    context.attempt(this::materialization).ifPresent(block -> stage.put("materialization", block));
    context.attempt(this::quarantine).ifPresent(block -> stage.put("quarantine", block));
    List<Node> steps =
        steps(
            source.isPresent() && node.has("read") && connections.database(read.read()).isEmpty());
    // One name keeps each row's way back to its file, which a second one for the same rows loses.
    Optional<String> feeder =
        graph.feeder(node).map(parent -> parent.text("name")).filter(this::usesInSql);
    boolean oneName = feeder.isPresent() && steps.size() <= 1 && !usesInSql(ROWS);
    stage
        .put("dataset", oneName ? feeder.orElseThrow() : ROWS)
        .put("links", new Sequence(links(), name.span()))
        .copy("model", node, "model")
        .put("transformations", new Sequence(steps, node.spanOf("transform")))
        .put("quality", quality())
        .put("lineage", stage.at(name.span()).put("enabled", "true"));
    NodeTests tests = tests(!steps.isEmpty());
    NodeOptions options =
        new NodeOptions(
            node.texts("depends_on"),
            oneName ? null : feeder.orElse(null),
            files ? fileColumns() : List.of(),
            !node.node().words().contains(Lineage.PREFIX),
            tests.tolerances(),
            write.replaceWhere(),
            write.fixedColumns());
    checkLoading();
    return new StageReader(
        name.text(),
        name.span(),
        new Settings(stage.mapping(), Grammar.STAGE),
        context,
        new StageReader.Additions(options, tests.rules(), tests.datasetRules(), write.metadata()));
  }

  /** Empty where another message says why there is none. */
  private Optional<Rewording> source() {
    connections.vars().requireFilled(node.node());
    if (node.has("read")) {
      return Optional.of(read).filter(_ -> read.read().has("connection")).map(NodeSource::source);
    }
    if (node.list("depends_on").isEmpty()) {
      node.requireValid("nodes");
      throw Failure.contract(
          "A node needs read, or depends_on to take the rows of another.", name.span());
    }
    return graph
        .feeder(node)
        .map(
            parent -> {
              Rewording source = tableOf(parent, node.list("depends_on").getFirst().span());
              boolean onlyNew =
                  graph.accumulates(parent)
                      && graph.accumulates(node)
                      && write.replaceWhere() == null;
              return onlyNew ? source.put("load_mode", "incremental") : source;
            });
  }

  /** The path and format of a node's rows, as named at {@code span}. */
  private Rewording tableOf(Settings other, Span span) {
    Rewording table = stage.at(span);
    if (!other.has("write")) {
      return table
          .put("path", ".assay/nodes/" + context.fileName() + "/" + other.text("name"))
          .put("format", "parquet");
    }
    Mapping written =
        new NodeTarget(other.block("write"), connections, stage).materialization().mapping();
    for (String key : List.of("path", "format")) {
      written.get(key).ifPresent(value -> table.put(key, value.words()));
    }
    return table;
  }

  private Rewording materialization() {
    return node.has("write")
        ? write.materialization()
        : tableOf(node, name.span())
            .put("strategy", graph.accumulates(node) ? "append" : "overwrite");
  }

  private Rewording quarantine() {
    Settings written = node.block("validation").block("quarantine");
    Rewording quarantine = stage.at(written.span());
    read.malformed(quarantine);
    if (node.block("validation").has("quarantine")) {
      written.requireValid("quarantine");
      quarantine.put("target", connections.path(written));
    }
    return quarantine;
  }

  /** The dependencies that SQL names. The others only decide the order. */
  private List<Node> links() {
    List<Node> links = new ArrayList<>();
    for (Scalar parent : node.list("depends_on").stream().skip(node.has("read") ? 0 : 1).toList()) {
      if (usesInSql(parent.text())) {
        // An empty block is a link that is left out, for a reason that has been reported.
        links.add(
            graph
                .named(parent.text())
                .flatMap(other -> context.attempt(() -> tableOf(other, parent.span())))
                .map(link -> link.put("name", parent).mapping())
                .orElse(Mapping.empty(parent.span())));
      }
    }
    return links;
  }

  private boolean usesInSql(String table) {
    return Stream.of("transform", "contracts", "validation", "transformations", "quality")
        .flatMap(key -> node.value(key).stream())
        .anyMatch(part -> NodeGraph.mentions(part, table));
  }

  private List<Node> steps(boolean filtersHere) {
    List<Node> steps = new ArrayList<>();
    read.read()
        .scalar("filter")
        .filter(_ -> filtersHere)
        .ifPresent(filter -> steps.add(stage.at(filter.span()).put("filter", filter).mapping()));
    new Settings(node.node(), Grammar.STAGE)
        .blocks("transformations")
        .forEach(step -> steps.add(step.node()));
    for (Settings step : node.block("transform").blocks("steps")) {
      // An empty block is a step that cannot be evaluated, which the grammar has reported.
      Node sql = step.value("sql").filter(_ -> step.isValid()).orElse(Mapping.empty(step.span()));
      steps.add(stage.at(step.span()).put("sql", sql).mapping());
    }
    return steps;
  }

  private Mapping quality() {
    Mapping own =
        node.value("quality").orElse(null) instanceof Mapping mapping
            ? mapping
            : Mapping.empty(name.span());
    return own.overriddenBy(
        stage.at(own.span()).put("fail_pipeline_on_dataset_error", "true").mapping());
  }

  private NodeTests tests(boolean hasSteps) {
    NodeTests tests = new NodeTests(context.problems());
    Settings validation = node.block("validation");
    NodeTests.Moment before = new NodeTests.Moment(true, Phase.PRE, false);
    NodeTests.Moment after =
        new NodeTests.Moment(
            false, hasSteps ? Phase.POST : null, validation.word("mode").equals("warn"));
    node.blocks("contracts").forEach(test -> tests.add(test, before));
    validation.blocks("tests").forEach(test -> tests.add(test, after));
    Settings options = read.read().block("options");
    if (options.word("mode").equals("failfast")) {
      tests.add(
          Label.error("malformed_records", Label.SCHEMA, options.spanOf("mode")),
          Subject.MALFORMED_COUNT,
          "<=",
          BigDecimal.ZERO);
    }
    Settings gate = validation.block("gate");
    if (validation.has("gate")) {
      Severity severity = gate.word("on_fail").equals("abort") ? Severity.ERROR : Severity.WARNING;
      context
          .attempt(() -> NodeTests.share(gate, "require_pass_rate").orElseThrow())
          .ifPresent(
              rate ->
                  tests.add(
                      new Label("pass_rate", Label.CORRECTNESS, severity, gate.span()),
                      Subject.PASS_RATE,
                      ">=",
                      rate));
    }
    return tests;
  }

  private List<String> fileColumns() {
    List<Settings> users = graph.downstream(node);
    return Stream.of(NodeOptions.FILE_TIME, NodeOptions.FILE_DAY)
        .filter(column -> users.stream().anyMatch(user -> NodeGraph.mentions(user.node(), column)))
        .toList();
  }

  private void checkLoading() {
    Span span = read.read().spanOf("incremental");
    if (NodeSource.isStateful(node) && write.replaceWhere() != null) {
      context.error(
          "A stateful read brings only new rows, so replaceWhere would drop those loaded before. Take incremental out while you reload.",
          span);
    } else if (read.read().has("incremental")
        && !NodeSource.isStateful(node)
        && write.write().word("mode").equals("append")) {
      context.warning(
          "Each run appends the whole window again. To store each row once, write with upsert or read with stateful.",
          span);
    }
  }
}
