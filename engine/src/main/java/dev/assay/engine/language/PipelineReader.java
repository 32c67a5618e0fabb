package dev.assay.engine.language;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.shape.Checker;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.yaml.Mapping;
import java.util.List;

/** Reads a pipeline file, whose nodes become the stages of a contract. */
record PipelineReader(Mapping root, Context context) {

  List<StageReader> readers() {
    Mapping written = inEnvironment();
    Vars vars = new Vars(written, context.problems());
    Mapping file = vars.filled(written);
    Context rest = context.silentOn(vars::explains);
    Checker.check("the pipeline file", file, PipelineGrammar.FILE).forEach(rest.problems());
    List<Settings> nodes = PipelineGrammar.nodes(file);
    if (nodes.size() > Planner.MAX_STAGES) {
      throw Failure.contract(
          "A pipeline file can have up to " + Planner.MAX_STAGES + " nodes.",
          nodes.getLast().span());
    }
    NodeGraph graph = new NodeGraph(nodes, rest.problems());
    Settings settings = new Settings(file, PipelineGrammar.FILE);
    if (graph.enabled().isEmpty()) {
      settings.requireValid("the pipeline file");
      throw Failure.contract(
          "There is no node to run. Add one, as in nodes: [{name: orders, read: {connection: landing, path: orders.csv}}].",
          Span.NONE);
    }
    Connections connections = new Connections(settings.entries("connections"), vars, rest);
    return graph.enabled().stream()
        .map(node -> new NodeReader(node, graph, connections).reader())
        .toList();
  }

  private Mapping inEnvironment() {
    return new Settings(root, PipelineGrammar.FILE)
        .entries("environments").stream()
            .filter(entry -> entry.name().equals(context.environment()))
            .map(
                entry ->
                    entry.value() instanceof Mapping own
                        ? Overrides.apply(root, own, PipelineGrammar.FILE)
                        : root)
            .findFirst()
            .orElse(root);
  }
}
