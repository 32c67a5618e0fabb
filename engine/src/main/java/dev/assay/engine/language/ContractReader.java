package dev.assay.engine.language;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.shape.Checker;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.shape.Shape;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the stages of a contract, each with what it inherits from the top level. */
record ContractReader(Mapping root, Context context) {
  List<StageReader> readers() {
    Settings contract = new Settings(root, Grammar.CONTRACT);
    List<Mapping.Entry> entries = contract.entries("stages");
    if (entries.size() > Planner.MAX_STAGES) {
      throw Failure.contract(
          "A contract can have up to " + Planner.MAX_STAGES + " stages.",
          contract.spanOf("stages"));
    }
    Mapping top = root.without("stages");
    Map<String, StageReader> readers = new LinkedHashMap<>();
    // A top level without a source is only what the stages have in common.
    if (entries.isEmpty() || namesRows(contract.block("source"))) {
      readers.put(Stage.DEFAULT, reader(Stage.DEFAULT, Span.NONE, top));
    }
    for (Mapping.Entry entry : entries) {
      Mapping own =
          entry.value() instanceof Mapping mapping ? mapping : Mapping.empty(entry.span());
      if (own.get("stages").isPresent()) {
        context.error("A stage has no stages of its own.", entry.key().span());
      }
      Mapping base =
          withoutOtherSource(entry.name().equals(Stage.DEFAULT) ? top : inherited(top), own);
      readers.put(
          entry.name(),
          reader(entry.name(), entry.key().span(), Overrides.apply(base, own, Grammar.STAGE)));
    }
    // A stage may leave a required key to the top level, so stages are checked after merging.
    root.get("stages")
        .ifPresent(stages -> check("stages", stages, new Shape.Named(Shape.block().opened())));
    check("the contract", top, Grammar.CONTRACT);
    readers
        .values()
        .forEach(reader -> check("the contract", reader.settings().node(), Grammar.CONTRACT));
    return List.copyOf(readers.values());
  }

  private StageReader reader(String name, Span span, Mapping settings) {
    return new StageReader(
        name, span, new Settings(settings, Grammar.STAGE), context, StageReader.Additions.NONE);
  }

  private void check(String name, Node node, Shape shape) {
    Checker.check(name, node, shape).forEach(context.problems());
  }

  private static boolean namesRows(Settings source) {
    return source.has("path") || source.has("table") || source.has("query");
  }

  /** A stage that names what it reads does not also read the table, query or files of the top. */
  private static Mapping withoutOtherSource(Mapping top, Mapping own) {
    Settings above = new Settings(top, Grammar.STAGE).block("source");
    Settings below = new Settings(own, Grammar.STAGE).block("source");
    if (!(above.node() instanceof Mapping)) {
      return below.has("connection") ? top.without("source") : top;
    }
    List<String> replaced = new ArrayList<>();
    if (namesRows(below)) {
      replaced.addAll(List.of("table", "query", "filter"));
    }
    if (below.has("path") && DatabaseReader.describes(above)) {
      replaced.addAll(List.of("connection", "type"));
    } else if (below.has("connection")) {
      replaced.addAll(List.of("path", "format", "pattern", "options", "flatten_nested"));
    }
    return top.changing("source", source -> source.without(replaced.toArray(String[]::new)));
  }

  private static Mapping inherited(Mapping top) {
    return top.without("tests")
        .changing(
            "quarantine",
            quarantine -> quarantine.without("target", "location", "malformed_target"));
  }
}
