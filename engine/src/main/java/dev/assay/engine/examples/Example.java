package dev.assay.engine.examples;

import dev.assay.engine.core.Span;
import dev.assay.engine.language.Grammar;
import dev.assay.engine.plan.Plan;
import dev.assay.engine.shape.Settings;
import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Sequence;
import dev.assay.engine.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code tests}.
 *
 * @param stage null for the stage default, else the last
 */
public record Example(
    String name, @Nullable String stage, List<Mapping> rows, Settings expect, Span span) {
  /** Those of the top level, then those of each stage. The plan must have no errors. */
  public static List<Example> of(Plan plan) {
    Settings contract = new Settings(Yaml.parse(plan.text(), _ -> {}), Grammar.CONTRACT);
    List<Example> examples = new ArrayList<>(in(contract, null));
    contract
        .entries("stages")
        .forEach(
            stage -> examples.addAll(in(new Settings(stage.value(), Grammar.STAGE), stage.name())));
    return examples;
  }

  static List<Mapping> rowsOf(Settings settings) {
    return settings.value("rows").stream()
        .flatMap(rows -> rows instanceof Sequence list ? list.items().stream() : Stream.of(rows))
        .map(row -> row instanceof Mapping cells ? cells : Mapping.empty(row.span()))
        .toList();
  }

  private static List<Example> in(Settings owner, @Nullable String stage) {
    return owner.blocks("tests").stream()
        .map(
            test ->
                new Example(
                    test.text("name"),
                    test.has("stage") ? test.text("stage") : stage,
                    rowsOf(test),
                    test.block("expect"),
                    test.span()))
        .toList();
  }
}
