package dev.assay.engine.edit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.yaml.Mapping;
import dev.assay.engine.yaml.Scalar;
import dev.assay.engine.yaml.Yaml;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditsTest {
  private static String after(String text, String stage, Function<Edits, Snippet> change) {
    return change.apply(new Edits(text, stage)).edit().applyTo(text);
  }

  @Test
  void aNewRulesNameHasSingleUnderscores() {
    assertThat(after("source: a.csv\n", "default", edits -> edits.addRule("Dose (mg)", List.of())))
        .contains("name: dose_mg_check\n");
  }

  @Test
  void inAPipelineFileAnEditGoesToTheNode() {
    String text = "nodes:\n  - name: a\n    read: {path: a.csv}\n  - name: b\n";
    assertThat(after(text, "a", edits -> edits.require("id")))
        .isEqualTo(
            text.replace(
                "  - name: b",
                "    quality:\n      row_rules:\n        - not_null: id\n  - name: b"));
    assertThat(after(text, "a", edits -> edits.pin(Map.of("delimiter", ";"))))
        .contains("read: {path: a.csv, options: {delimiter: ");
  }

  @Test
  void addsToBlocksWithoutTouchingCommentsOrLayout() {
    String text =
        """
        source: a.csv
        # What counts as good.
        quality:
            row_rules:
            - sql: |
                a > 0
              # name: later
        # The end.
        """;
    assertThat(after(text, "default", edits -> edits.require("e-mail: work")))
        .isEqualTo(text.replace("# The end", "    - not_null: 'e-mail: work'\n# The end"));
    assertThat(after(text, "default", edits -> edits.declare("a", "decimal(9,2)")))
        .isEqualTo(
            text.replace(
                "# What", "model:\n  fields:\n    - {name: a, type: 'decimal(9,2)'}\n\n# What"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "quality: {row_rules: []}|quality: {row_rules: [{not_null: a}]}",
        "quality: {row_rules: [{sql: b}] } # c|quality: {row_rules: [{sql: b}, {not_null: a}] } # c",
        "quality: {}|quality: {row_rules: [{not_null: a}]}",
        "quality: null # c|quality: # c~  row_rules:~    - not_null: a",
        "quality:~  row_rules: []|quality:~  row_rules:~    - not_null: a"
      })
  void followsTheStyleOfThePlace(String before, String expected) {
    assertThat(after(before.replace('~', '\n'), "default", edits -> edits.require("a")))
        .isEqualTo(expected.replace('~', '\n'));
  }

  @Test
  void anInheritedListIsChangedWhereItStandsAndAnOverriddenOneInTheStage() {
    String text =
        "transformations:\n  - lower: [a]\nstages:\n  one: {source: a.csv}\n  two: {transformations: null}\n";
    assertThat(after(text, "one", edits -> edits.trim("b")))
        .contains("  - lower: [a]\n  - trim: {fields: [b]}\n");
    assertThat(after(text, "two", edits -> edits.trim("b")))
        .contains("two: {transformations: [{trim: {fields: [b]}}]}");
  }

  @Test
  void pinsOptionsBesideAShorthandSource() {
    assertThat(
            after(
                "source: a.csv # raw\n", "default", edits -> edits.pin(Map.of("delimiter", "\t"))))
        .isEqualTo("source: {path: a.csv, options: {delimiter: \"\\t\"}} # raw\n");
  }

  @Test
  void anyTextReadsBackAsItWasInBlocksAndBrackets() {
    Random random = new Random(11);
    String letters = "ab 1:#'\"\\,[]{}-&*!|>%@`~?\t\né\u0001\u0085";
    for (int i = 0; i < 2000; i++) {
      String text =
          random
              .ints(random.nextInt(6), 0, letters.length())
              .mapToObj(at -> letters.substring(at, at + 1))
              .collect(joining());
      for (String form : List.of("a: %s", "{a: %s}")) {
        var read =
            (Scalar)
                ((Mapping) Yaml.parse(form.formatted(Quoting.yaml(text)), _ -> {}))
                    .get("a")
                    .orElseThrow();
        assertThat(read.text()).isEqualTo(text);
        assertThat(read.isNull()).isFalse();
      }
    }
  }

  @Test
  void enterIndentsUnderTheKeyOrIntoIt() {
    assertThat(Lines.lineBreak("  - name: a", 11)).isEqualTo("\n    ");
    assertThat(Lines.lineBreak("  - trim:", 9)).isEqualTo("\n      ");
    assertThat(Lines.lineBreak("# note:", 7)).isEqualTo("\n");
  }
}
