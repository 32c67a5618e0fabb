package dev.assay.engine.examples;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Missing;
import dev.assay.engine.core.Span;
import dev.assay.engine.eval.Evaluator;
import dev.assay.engine.intake.Source;
import dev.assay.engine.plan.Mask;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.rel.Stack;
import dev.assay.engine.rel.Table;
import dev.assay.engine.tally.Outcome;
import dev.assay.engine.trial.Trial;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Node;
import dev.assay.engine.yaml.Scalar;
import dev.assay.engine.yaml.Sequence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Runs stages on rows of a test's own, in place of their source. */
final class Bench implements AutoCloseable {

  private final Plan plan;
  private final Path folder;
  private final Trial trial;
  private int files;

  Bench(Plan plan, Map<String, String> variables, Job job) {
    this.plan = plan;
    try {
      folder = Files.createTempDirectory("assay-tests-");
    } catch (IOException e) {
      throw Failure.io("make a scratch folder", e, Span.NONE);
    }
    // Nothing is stored, so a machine that runs only tests need not know the secret.
    Map<String, String> salted = new HashMap<>(variables);
    salted.putIfAbsent(Mask.SALT, "tests");
    trial = new Trial(salted, job);
  }

  Observed run(Stage stage, List<Mapping> rows) {
    List<ObjectNode> records = rows.stream().map(row -> record(row, stage)).toList();
    Stage own = reading(stage, records);
    while (addLacking(own, records.getFirst())) {
      own = reading(stage, records);
    }
    Outcome outcome = trial.outcome(with(own), own, (_, _) -> {});
    return new Observed(outcome, rowsOf(outcome.flow().good()), rowsOf(outcome.flow().output()));
  }

  @Override
  public void close() {
    trial.close();
    Folders.discard(folder);
  }

  /**
   * A test names only the columns that it is about, so those that the stage misses are added empty.
   * A step's come one at a time: what it would have made is missed too, and is not the source's.
   */
  private boolean addLacking(Stage stage, ObjectNode record) {
    int known = record.size();
    for (Failure failure : trial.bound(with(stage), stage).failures()) {
      Missing missing = failure.missing().orElse(null);
      if (missing == null || missing.kind() == Missing.Kind.LINK) {
        break;
      }
      boolean required = missing.kind() == Missing.Kind.REQUIRED_FIELD;
      if (required || record.size() == known) {
        record.putIfAbsent(missing.name(), record.nullNode());
      }
      if (!required) {
        break;
      }
    }
    return record.size() > known;
  }

  private Plan with(Stage stage) {
    List<Stage> stages =
        plan.stages().stream().map(other -> other.equals(stage) ? stage : other).toList();
    return new Plan(
        plan.file(), plan.text(), stages, plan.environments(), List.of(), plan.permits());
  }

  private Stage reading(Stage stage, List<ObjectNode> records) {
    String name = "test-" + ++files + ".jsonl";
    try {
      Files.write(folder.resolve(name), records.stream().map(ObjectNode::toString).toList());
    } catch (IOException e) {
      throw Failure.io("write a scratch file", e, Span.NONE);
    }
    Source real = requireNonNull(stage.source());
    return stage.reading(
        new Source(
            folder, name, null, null, Map.of(), real.flatten(), real.declared(), real.span()));
  }

  private static ObjectNode record(Mapping row, Stage stage) {
    Source.Option nulls = requireNonNull(stage.source()).options().get("null_values");
    ObjectNode record = JsonNodeFactory.instance.objectNode();
    for (Mapping.Entry cell : row.entries()) {
      boolean empty =
          nulls != null
              && cell.value() instanceof Scalar scalar
              && nulls.values().contains(scalar.text());
      record.set(cell.name(), empty ? record.nullNode() : json(cell.value()));
    }
    return record;
  }

  static JsonNode json(Node node) {
    JsonNodeFactory make = JsonNodeFactory.instance;
    return switch (node) {
      case Scalar scalar -> scalar.isNull() ? make.nullNode() : make.stringNode(scalar.text());
      case Sequence list ->
          make.arrayNode().addAll(list.items().stream().map(Bench::json).toList());
      case Mapping mapping -> {
        ObjectNode object = make.objectNode();
        mapping.entries().forEach(entry -> object.set(entry.name(), json(entry.value())));
        yield object;
      }
    };
  }

  private List<Map<String, String>> rowsOf(Table table) {
    Evaluator evaluator = trial.evaluator();
    if (table.columns().isEmpty()) {
      return List.of();
    }
    return evaluator
        .session()
        .query(
            evaluator.select(table.map(slot -> slot.holding(Stack.asText(slot.term())))),
            row -> {
              Map<String, String> cells = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
              for (int i = 0; i < table.columns().size(); i++) {
                String text = row.text(i);
                if (text != null) {
                  cells.put(table.columns().get(i).name(), text);
                }
              }
              return cells;
            });
  }
}
